#include "service/core/document_json.hpp"

#include <array>
#include <nlohmann/json.hpp>

// The library's own macro would also define a reader, which nothing needs.
#define KILLDICE_JSON_OF(Type, ...)                                            \
  void to_json(nlohmann::json& nlohmann_json_j, const Type& nlohmann_json_t) { \
    NLOHMANN_JSON_EXPAND(NLOHMANN_JSON_PASTE(NLOHMANN_JSON_TO, __VA_ARGS__))   \
  }

namespace killdice::service {

void to_json(nlohmann::json& json, Tone tone) {
  constexpr std::array kWords = {"plain",  "light", "other", "good",    "unsure",
                                 "bad",    "band",  "guide", "skipped", "strong",
                                 "dashed", "faint", "cover", "route"};
  static_assert(kWords.size() == static_cast<std::size_t>(Tone::route) + 1);
  json = kWords[static_cast<std::size_t>(tone)];
}

void to_json(nlohmann::json& json, Shape::Form form) {
  constexpr std::array kWords = {"circle", "rectangle", "cross", "line", "arrow"};
  static_assert(kWords.size() == static_cast<std::size_t>(Shape::Form::arrow) + 1);
  json = kWords[static_cast<std::size_t>(form)];
}

KILLDICE_JSON_OF(ValueAxis, heading, percent, low, high, hidden)
KILLDICE_JSON_OF(Step, text, number, set, entries)
KILLDICE_JSON_OF(StepAxis, heading, steps, columns)
KILLDICE_JSON_OF(Point, value, low, high, text, brief, tone)
KILLDICE_JSON_OF(Series, label, points, set)
KILLDICE_JSON_OF(Bars, rows, axis, series, stacked)
KILLDICE_JSON_OF(Band, low, high)
KILLDICE_JSON_OF(Intervals, rows, axis, points, bands, guide, scales)
KILLDICE_JSON_OF(Curves, steps, axis, series, guide)
KILLDICE_JSON_OF(Distribution, chances, at_least, mean)
KILLDICE_JSON_OF(Histogram, bins, bin_width, distributions, rows)
KILLDICE_JSON_OF(Squares, down, across, values, briefs, texts, fair, set)
KILLDICE_JSON_OF(HeatMap, squares, axis, middle, divided)
KILLDICE_JSON_OF(Card, squares, axis)
KILLDICE_JSON_OF(Shading, heading, high, tone)
KILLDICE_JSON_OF(Shape, form, tone, x, y, width, depth, bow, value, shading, brief, text)
KILLDICE_JSON_OF(Map, x, y, shapes, shadings)

void to_json(nlohmann::json& json, const Panel& panel) {
  constexpr std::array kSorts = {"bars",     "intervals", "curves", "histogram",
                                 "heat_map", "card",      "map"};
  static_assert(kSorts.size() == std::variant_size_v<decltype(panel.drawing)>);
  json["title"] = panel.title;
  std::visit([&](const auto& drawing) { json["drawing"] = drawing; }, panel.drawing);
  json["drawing"]["sort"] = kSorts[panel.drawing.index()];
}

KILLDICE_JSON_OF(Key, tone, label)
KILLDICE_JSON_OF(Chart, name, title, panels, across, keys, footnote, caption, subtitle, folded)
KILLDICE_JSON_OF(WordedColumn, heading, words)
KILLDICE_JSON_OF(WordedRow, entries, set, bar, spread)
KILLDICE_JSON_OF(WordedTable, title, columns, rows, note, folded)
KILLDICE_JSON_OF(Passage, title, text, folded)
KILLDICE_JSON_OF(Force, label, value, unusual)
KILLDICE_JSON_OF(Forces, title, note, entries)
KILLDICE_JSON_OF(Background, description, assumed, forces, changes, rules, files)
KILLDICE_JSON_OF(Document, title, changes, sentence, method, setting, passages, figures, tables,
                 remarks, background)

}  // namespace killdice::service

#undef KILLDICE_JSON_OF
