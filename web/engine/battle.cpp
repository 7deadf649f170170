#include <algorithm>
#include <cstdio>
#include <sstream>

#include "calls.hpp"
#include "game.hpp"
#include "service/commands/explain/explain.hpp"
#include "service/core/document_json.hpp"

namespace killdice::web {
namespace {

constexpr std::size_t kSpacesAnIndent = 2;

/// A throw is told after "Line 12: ", or after "wall.kd line 12: " if there are several files.
std::optional<Json> take_line_number(const std::vector<model::SourceFile>& sources,
                                     std::string& text) {
  const auto is_rules = [](const model::SourceFile& file) { return file.read_as.empty(); };
  const bool is_alone = std::count_if(sources.begin(), sources.end(), is_rules) == 1;
  for (const model::SourceFile& file : sources) {
    const std::string lead = is_alone ? "Line " : base_name(file.name) + " line ";
    int line = 0;
    if (!text.starts_with(lead) || std::sscanf(text.c_str() + lead.size(), "%9d", &line) != 1) {
      continue;
    }
    text.erase(0, text.find(' ', lead.size()) + 1);
    return Json{{"file", normal_name(file.name)}, {"line", line}, {"column", 1}};
  }
  return std::nullopt;
}

Json lines_json(const std::string& story, const model::Kind& kind) {
  Json lines = Json::array();
  std::istringstream stream(story);
  for (std::string text; std::getline(stream, text);) {
    const std::size_t spaces = std::min(text.find_first_not_of(' '), text.size());
    text.erase(0, spaces);
    Json line = {{"indent", spaces / kSpacesAnIndent}};
    // What the rules print for themselves is not indented.
    const std::optional<Json> place =
        spaces > 0 ? take_line_number(kind.sources, text) : std::nullopt;
    if (place) line["place"] = *place;
    line["text"] = text;
    lines.push_back(std::move(line));
  }
  return lines;
}

}  // namespace

Json explain(PageFrontEnd& front, const Json& request) {
  Asking asking(front, "explain");
  asking.add_game(request.at("game").get<Game>());
  asking.add_fields(request.at("fields"));
  const service::Explanation told = service::explain_trial(asking.request());
  const model::Kind& kind = asking.request().scenarios.front().file.value().settings.kind();
  service::Document document = told.document;
  // The page has no room for the metrics' names, which come last.
  for (service::WordedTable& table : document.tables) {
    table.title = "How it came out";
    table.columns = {{table.title, true}, {"Result"}};
    for (service::WordedRow& row : table.rows) row.entries.pop_back();
  }
  return {{"sentence", document.sentence},
          {"lines", lines_json(told.found ? document.passages.front().text : "", kind)},
          {"tables", document.tables},
          {"notes", front.notes(told.notes)},
          {"commandLine", asking.command_line()}};
}

}  // namespace killdice::web
