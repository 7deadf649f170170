#include "sim/junit.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <map>
#include <span>
#include <utility>

#include "model/wording.hpp"
#include "service/wording/terms.hpp"
#include "sim/store/folder.hpp"
#include "sim/store/private_paths.hpp"
#include "sim/store/seal.hpp"
#include "sim/store/user_files.hpp"
#include "sim/terminal/text.hpp"

namespace killdice::sim {
namespace {

constexpr std::size_t kMostJunitBytes = 64 << 20;
/// By which a file is known as killdice's own, unless its seal is broken.
constexpr std::string_view kJunitStart =
    "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites name=\"killdice check\"";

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
  double seconds = 0;
  for (const TestCase& one : cases) seconds += one.seconds;
  return fmt::format(R"(tests="{}" failures="{}" errors="0" time="{:.3f}")", cases.size(), failures,
                     seconds);
}

std::string case_xml(const TestCase& one) {
  const std::string body = one.failure.empty()
                               ? fmt::format("<system-out>{}</system-out>", escaped(one.detail))
                               : fmt::format(R"(<failure type="{0}" message="{1}">{1}</failure>)",
                                             escaped(one.failure), escaped(one.detail));
  return fmt::format(
      "    <testcase classname=\"{}\" name=\"{}\" time=\"{:.3f}\">\n      {}\n    </testcase>\n",
      escaped(one.suite), escaped(one.name), one.seconds, body);
}

/// An expectation with no name is called after its metric, so what it sets tells it from others.
std::string name_with_changes(const analysis::Claim& claim) {
  const std::string changes =
      service::changes_text(claim.settings->kind(), claim.expectation.changes);
  return claim.expectation.name + (changes.empty() ? "" : " with " + changes);
}

}  // namespace

std::vector<TestCase> test_cases(const std::vector<service::CheckedClaim>& rows, double seconds) {
  using Key = std::pair<std::string, std::string>;
  const auto weight = [](const service::CheckedClaim& row) {
    return static_cast<double>(row.checked.estimate.trials.value_or(1));
  };
  std::map<Key, int> namesakes;
  double all_weight = 0;
  for (const service::CheckedClaim& row : rows) {
    ++namesakes[{row.claim.scenario, row.claim.expectation.name}];
    all_weight += weight(row);
  }
  std::map<Key, int> uses;
  std::vector<TestCase> cases;
  cases.reserve(rows.size());
  for (const service::CheckedClaim& row : rows) {
    const std::string& suite = row.claim.scenario;
    const std::string& own = row.claim.expectation.name;
    std::string name = namesakes[{suite, own}] > 1 ? name_with_changes(row.claim) : own;
    for (int use = 0; (use = ++uses[{suite, name}]) > 1;) name += fmt::format(" ({})", use);
    cases.push_back({name_to_send(suite), name, row.finding(), row.passed() ? "" : row.verdict(),
                     seconds * weight(row) / all_weight});
  }
  return cases;
}

void claim_junit_file(const std::filesystem::path& path, bool force,
                      const std::optional<std::string>& out) {
  namespace fs = std::filesystem;
  if (path.empty()) throw model::InputError("--junit: the file's name is empty");
  if (is_stream(path)) return;
  refuse_to_replace_an_input(path, "--junit");
  if (path.extension() == ".toml" || path.extension() == ".kd") {
    throw model::InputError(
        fmt::format("--junit: {} is a scenario's name; give the XML file's name first, as in "
                    "--junit balance.xml",
                    path.string()));
  }
  std::error_code ignored;
  for (const char* name : {"check.csv", kManifestName, kJournalName, "report.html"}) {
    if (!out || fs::weakly_canonical(fs::absolute(*out, ignored) / name, ignored) !=
                    fs::weakly_canonical(fs::absolute(path, ignored), ignored))
      continue;
    throw model::InputError(
        fmt::format("--junit: {} is one of the result files; give another name", path.string()));
  }
  const std::string old = read_start(path, kMostJunitBytes);
  if (old.starts_with(kJunitStart) && seal_in(old, ".xml") != Seal::broken) {
    if (fs::is_symlink(path, ignored)) return write_named_file(path, "");
    if (std::error_code error; !fs::remove(path, error) && error)
      throw_write_error(path, error.value());
  } else if (!old.empty() && !force) {
    throw model::InputError(
        fmt::format("--junit: {} is there already, and killdice did not write it as it now stands; "
                    "give another name, or --force to replace it",
                    path.string()));
  }
}

std::string junit_xml(const std::vector<TestCase>& cases) {
  std::string xml = fmt::format("{} {}>\n", kJunitStart, counts(cases));
  for (auto first = cases.begin(); first != cases.end();) {
    const auto end = std::find_if(first, cases.end(),
                                  [&](const TestCase& one) { return one.suite != first->suite; });
    xml +=
        fmt::format("  <testsuite name=\"{}\" {}>\n", escaped(first->suite), counts({first, end}));
    for (; first != end; ++first) xml += case_xml(*first);
    xml += "  </testsuite>\n";
  }
  return sealed_markup(xml + "</testsuites>\n");
}

}  // namespace killdice::sim
