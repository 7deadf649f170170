#include "service/saved/manifest_json.hpp"

#include <algorithm>
#include <string>

#include "service/core/manifest.hpp"

namespace killdice::service {
namespace {

using Json = nlohmann::ordered_json;

/// Copying and printing JSON recurse, so what is nested deeper than any manifest is dropped.
constexpr int kMostManifestDepth = 16;

/// Release 1.0.0 had no `question`, and kept a few of its entries with the answer.
void add_question(Json& manifest) {
  if (manifest.contains("question")) return;
  const Json analysis = manifest.value("analysis", Json::object());
  for (const char* name : {"target", "tolerance"}) {
    if (analysis.contains(name))
      manifest["question"][name] = model::to_text(analysis[name].get<double>());
  }
}

/// Up to release 1.1.0, only the sentence of a study told that it varied the rules' readings.
void add_what_was_varied(Json& manifest) {
  const Json analysis = manifest.value("analysis", Json::object());
  if (analysis.contains("method") && !analysis.contains("varied") &&
      analysis.value("answer", "").find("the plausible readings") != std::string::npos) {
    manifest["analysis"]["varied"] = "readings";
  }
}

/// Where a shell's word ends. It has single quotes, and a backslash only outside them.
std::size_t end_of_word(std::string_view line, std::size_t place) {
  for (bool is_quoted = false; place < line.size() && (is_quoted || line[place] != ' '); ++place) {
    if (line[place] == '\'') is_quoted = !is_quoted;
    if (line[place] == '\\' && !is_quoted) ++place;
  }
  return std::min(place, line.size());
}

/// Up to release 1.1.0 a command line kept absolute paths, which a report must not pass on.
std::string without_absolute_paths(std::string_view line) {
  std::string cut;
  for (std::size_t start = 0; start < line.size();) {
    const std::size_t end = end_of_word(line, start);
    std::string_view word = line.substr(start, end - start);
    if (start > 0) cut += ' ';
    start = end + 1;
    const std::string_view path = word.substr(word.starts_with('\'') ? 1 : 0);
    if (path.starts_with('/') && !path.starts_with("/dev/")) {
      cut += word.substr(0, word.size() - path.size());
      word = path.substr(path.rfind('/', path.find_last_not_of("/'")) + 1);
    }
    cut += word;
  }
  return cut;
}

}  // namespace

Json todays_manifest(std::string_view text) {
  Json manifest = Json::parse(
      text, [](int depth, Json::parse_event_t, Json&) { return depth < kMostManifestDepth; });
  if (manifest.at("format").get<std::int64_t>() > kFormat) return manifest;
  add_question(manifest);
  add_what_was_varied(manifest);
  manifest["command_line"] = without_absolute_paths(manifest.value("command_line", ""));
  return manifest;
}

std::vector<model::SourceFile> rules_files_in(const Json& rules) {
  std::vector<model::SourceFile> files;
  for (const Json& file : rules.at("files"))
    files.push_back({file.at("name").get<std::string>(), file.at("text").get<std::string>()});
  return files;
}

}  // namespace killdice::service
