#include "service/wording/findings.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include "service/wording/numbers.hpp"
#include "service/wording/scale.hpp"
#include "service/wording/terms.hpp"

namespace killdice::service {
namespace {

constexpr const char* kOfAParameter = " (parameter)";

}  // namespace

std::string bounds_text(const model::Metric& metric, double low, double high) {
  const Scale scale(metric.is_yes_no(), 0);
  if (!std::isfinite(low) && !std::isfinite(high)) return "anything";
  if (!std::isfinite(high)) return "at least " + scale.given_level(low);
  if (!std::isfinite(low)) return "at most " + scale.given_level(high);
  return scale.given_level(low) + " to " + scale.given_level(high);
}

Band bounds_in(const Rows& row) {
  return {row.figure("low").value_or(kNone), row.figure("high").value_or(kNone)};
}

analysis::Estimate read_estimate(const Rows& row, std::optional<std::uint64_t> trials,
                                 const std::string& mean, const std::string& stem) {
  analysis::Estimate found{.mean = row.figure(mean).value_or(analysis::kNoFigure),
                           .interval = row.interval(stem + "_low", stem + "_high"),
                           .trials = trials};
  // The tables have no standard deviations, but a count that is whole to its last decimal has not
  // varied.
  if (is_whole(found) && found.mean == std::round(found.mean)) found.sd = 0;
  return found;
}

std::optional<std::uint64_t> count_detail(const Results& results, std::string_view name) {
  constexpr double kBeyondDetails = 0x1p64;
  const auto* count = results.find_detail<double>(name);
  if (count == nullptr) return std::nullopt;
  if (!(*count >= 0 && *count < kBeyondDetails))
    throw DamagedResults("its manifest's " + std::string(name) + " is not a count");
  return static_cast<std::uint64_t>(*count);
}

formats::Table with_distinct_columns(formats::Table table) {
  for (std::size_t place = 0; place < table.columns.size(); ++place) {
    const auto has_a_value = [&](const formats::Record& record) {
      return std::holds_alternative<model::Value>(record[place]);
    };
    if (std::count(table.columns.begin(), table.columns.end(), table.columns[place]) > 1 &&
        std::any_of(table.records.begin(), table.records.end(), has_a_value))
      table.columns[place] += kOfAParameter;
  }
  return table;
}

std::string value_entry(const Rows& row, const std::string& column, const Style& style) {
  const std::string own = row.has(column + kOfAParameter) ? column + kOfAParameter : column;
  return style.names ? row.text(own) : value_words(row.value(own));
}

std::string column_heading(const model::Parameter& parameter, const Style& style) {
  std::string heading = style.heading(parameter);
  const std::size_t dot = heading.find('.');
  if (style.names && dot != std::string::npos) heading.insert(dot + 1, "\n");
  return heading;
}

void cut_rows(WordedTable& table, const std::string& file, Style style, std::size_t usual) {
  if (!style.figures && !style.rows) style.rows = usual;
  style.cut(table, file);
}

bool spans_every_chance(const model::Metric& metric, double highest) {
  constexpr double kSmallChance = 0.2;
  return metric.is_yes_no() && !(highest > 0 && highest <= kSmallChance);
}

std::vector<Key> keys_in_use(const Chart& chart, std::vector<Key> keys) {
  std::set<Tone> used;
  for (const Panel& panel : chart.panels) {
    const auto* intervals = std::get_if<Intervals>(&panel.drawing);
    if (intervals == nullptr) continue;
    if (!intervals->bands.empty()) used.insert(Tone::band);
    for (const Point& point : intervals->points) used.insert(point.tone);
  }
  std::erase_if(keys, [&](const Key& key) { return !used.contains(key.tone); });
  return keys;
}

}  // namespace killdice::service
