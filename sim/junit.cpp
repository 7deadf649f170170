#include "sim/junit.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <boost/algorithm/string/replace.hpp>
#include <boost/property_tree/xml_parser.hpp>
#include <span>
#include <sstream>

#include "sim/store/folder.hpp"
#include "sim/store/private_paths.hpp"
#include "sim/store/seal.hpp"
#include "sim/store/user_files.hpp"
#include "sim/terminal/text.hpp"

namespace killdice::sim {
namespace {

using boost::property_tree::ptree;
using service::TestCase;

constexpr std::size_t kMostJunitBytes = 64 << 20;
/// By which a file is known as killdice's own, unless its seal is broken.
constexpr std::string_view kJunitStart =
    "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites name=\"killdice ";

/// Two characters can be shown on a terminal, and yet XML cannot hold them even as entities.
std::string xml_text(std::string_view text) {
  std::string safe = harmless(text);
  for (const char* barred : {"\uFFFE", "\uFFFF"}) boost::replace_all(safe, barred, "\uFFFD");
  return safe;
}

void set_attribute(ptree& element, const std::string& name, std::string_view text) {
  element.put("<xmlattr>." + name, xml_text(text));
}

ptree group_element(const std::string& name, std::span<const TestCase> cases) {
  const auto failures = std::count_if(cases.begin(), cases.end(),
                                      [](const TestCase& one) { return !one.failure.empty(); });
  double seconds = 0;
  for (const TestCase& one : cases) seconds += one.seconds;
  ptree group;
  set_attribute(group, "name", name);
  set_attribute(group, "tests", std::to_string(cases.size()));
  set_attribute(group, "failures", std::to_string(failures));
  set_attribute(group, "errors", "0");
  set_attribute(group, "time", fmt::format("{:.3f}", seconds));
  return group;
}

ptree case_element(const TestCase& one) {
  ptree element;
  set_attribute(element, "classname", name_to_send(one.suite));
  set_attribute(element, "name", one.name);
  set_attribute(element, "time", fmt::format("{:.3f}", one.seconds));
  ptree& body = element.put(one.failure.empty() ? "system-out" : "failure", xml_text(one.detail));
  if (!one.failure.empty()) {
    set_attribute(body, "type", one.failure);
    set_attribute(body, "message", one.detail);
  }
  return element;
}

}  // namespace

void claim_junit_file(const std::filesystem::path& path, const Arguments& arguments) {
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
  const std::optional<std::string> out = arguments.value("--out");
  const std::string table = arguments.command + ".csv";
  for (const char* name : {table.c_str(), kManifestName, kJournalName, "report.html"}) {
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
  } else if (!old.empty() && !arguments.has("--force")) {
    throw model::InputError(
        fmt::format("--junit: {} is there already, and killdice did not write it as it now stands; "
                    "give another name, or --force to replace it",
                    path.string()));
  }
}

std::string junit_xml(const std::string& command, const std::vector<TestCase>& cases) {
  ptree document;
  ptree& suites = document.add_child("testsuites", group_element("killdice " + command, cases));
  for (auto first = cases.begin(); first != cases.end();) {
    const auto end = std::find_if(first, cases.end(),
                                  [&](const TestCase& one) { return one.suite != first->suite; });
    ptree& suite =
        suites.add_child("testsuite", group_element(name_to_send(first->suite), {first, end}));
    for (; first != end; ++first) suite.add_child("testcase", case_element(*first));
  }
  std::ostringstream xml;
  write_xml(xml, document, boost::property_tree::xml_writer_settings<std::string>(' ', 2, "UTF-8"));
  return sealed_markup(xml.str());
}

}  // namespace killdice::sim
