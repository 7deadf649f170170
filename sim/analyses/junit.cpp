#include "sim/analyses/junit.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <span>
#include <utility>

#include "sim/terminal/text.hpp"

namespace killdice::sim {
namespace {

/// The last two are the only characters that a terminal can be shown and XML cannot hold.
constexpr std::array<std::pair<std::string_view, std::string_view>, 6> kEscapes = {{
    {"&", "&amp;"},
    {"<", "&lt;"},
    {">", "&gt;"},
    {"\"", "&quot;"},
    {"\uFFFE", "\uFFFD"},
    {"\uFFFF", "\uFFFD"},
}};

std::string escaped(std::string_view text) {
  const std::string safe = harmless(text);
  std::string xml;
  for (std::string_view rest = safe; !rest.empty();) {
    const auto* const escape = std::find_if(kEscapes.begin(), kEscapes.end(), [&](const auto& one) {
      return rest.starts_with(one.first);
    });
    const bool plain = escape == kEscapes.end();
    xml += plain ? rest.substr(0, 1) : escape->second;
    rest.remove_prefix(plain ? 1 : escape->first.size());
  }
  return xml;
}

std::string counts(std::span<const TestCase> cases) {
  const auto failures = std::count_if(cases.begin(), cases.end(),
                                      [](const TestCase& one) { return !one.failure.empty(); });
  return fmt::format(R"(tests="{}" failures="{}" errors="0")", cases.size(), failures);
}

std::string case_xml(const TestCase& one) {
  const std::string body = one.failure.empty()
                               ? fmt::format("<system-out>{}</system-out>", escaped(one.detail))
                               : fmt::format(R"(<failure type="{0}" message="{1}">{1}</failure>)",
                                             escaped(one.failure), escaped(one.detail));
  return fmt::format("    <testcase classname=\"{}\" name=\"{}\">\n      {}\n    </testcase>\n",
                     escaped(one.suite), escaped(one.name), body);
}

}  // namespace

std::string junit_xml(const std::vector<TestCase>& cases) {
  std::string xml = fmt::format(
      "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites name=\"killdice check\" {}>\n",
      counts(cases));
  for (auto first = cases.begin(); first != cases.end();) {
    const auto end = std::find_if(first, cases.end(),
                                  [&](const TestCase& one) { return one.suite != first->suite; });
    xml +=
        fmt::format("  <testsuite name=\"{}\" {}>\n", escaped(first->suite), counts({first, end}));
    for (; first != end; ++first) xml += case_xml(*first);
    xml += "  </testsuite>\n";
  }
  return xml + "</testsuites>\n";
}

}  // namespace killdice::sim
