#include <nlohmann/json.hpp>

#include "formats/json_string.hpp"
#include "formats/sheets/workbook.hpp"
#include "formats/sheets/xml.hpp"

namespace killdice::formats {
namespace {

constexpr std::string_view kKeptOpening = R"({"workbook":1,"tabs":[)";

}  // namespace

std::string as_kept_workbook(const std::vector<const Tab*>& tabs) {
  std::string json(kKeptOpening);
  for (const Tab* tab : tabs) {
    json += tab == tabs.front() ? R"({"name":)" : R"(,{"name":)";
    append_quoted(json, tab->name);
    json += tab->is_hidden ? R"(,"hidden":true,"rows":[)" : R"(,"hidden":false,"rows":[)";
    for (const Tab::Row& row : tab->rows) {
      json += (&row == tab->rows.data() ? "\n[" : ",\n[") + std::to_string(row.number);
      for (const std::string_view cell : row.cells) append_quoted(json += ',', cell);
      json += ']';
    }
    json += "]}";
  }
  return json + "]}\n";
}

bool is_kept_workbook(std::string_view text) { return text.starts_with(kKeptOpening); }

Workbook open_kept_workbook(std::string_view text) {
  using Json = nlohmann::json;
  constexpr int kDeepest = 5;
  std::vector<Tab> tabs;
  Workbook book;
  try {
    const Json all =
        Json::parse(text, [](int depth, Json::parse_event_t, Json&) { return depth <= kDeepest; });
    for (const Json& kept : all.at("tabs")) {
      Tab& tab = tabs.emplace_back();
      kept.at("name").get_to(tab.name);
      kept.at("hidden").get_to(tab.is_hidden);
      book.tabs.push_back(tab);
      for (const Json& cells : kept.at("rows")) {
        Tab::Row row{cells.at(0).get<int>()};
        for (std::size_t place = 1; place < cells.size(); ++place)
          row.cells.push_back(tab.keep(cells[place].get<std::string>()));
        tab.add(std::move(row));
      }
    }
  } catch (const Json::exception&) {
    refuse_as_damaged();
  }
  book.read = [tabs = std::move(tabs)](std::size_t place) { return tabs[place]; };
  return book;
}

}  // namespace killdice::formats
