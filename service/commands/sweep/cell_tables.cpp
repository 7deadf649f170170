#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <utility>

#include "service/commands/sweep/fairness.hpp"
#include "service/commands/sweep/parts.hpp"
#include "service/wording/numbers.hpp"
#include "service/wording/terms.hpp"

namespace killdice::service {
namespace {

/// A table of more cells than this is folded away, under one of the notable cells.
constexpr std::size_t kMostOpenRows = 30;
constexpr std::size_t kMostListedCells = 500;
constexpr std::size_t kNotableCells = 10;
constexpr std::size_t kMostReasons = 20;

class CellTables {
 public:
  CellTables(const CellMeans& means, const Style& style) : means_(means), style_(style) {
    const auto& axes = means.layout().axes();
    labelled_ = std::any_of(axes.begin(), axes.end(), [](const SweepLayout::Axis& axis) {
      return axis.sort == SweepLayout::Axis::Sort::labels;
    });
    const analysis::Grid& grid = means.grid();
    std::size_t varied = 0;
    for (std::size_t axis = 0; axis < grid.axes().size(); ++axis) {
      for (std::size_t column = 0; column < grid.axes()[axis].parameters.size();
           ++column, ++varied) {
        if (changes_along(grid, axis, column)) columns_.push_back(varied);
      }
    }
  }

  /// The cells with the least score.
  WordedTable least(std::string title, double (*score)(double)) const {
    std::vector<std::pair<double, std::size_t>> scores;
    for (std::size_t position = 0; position < means_.order().size(); ++position) {
      const auto& found = means_.estimate(means_.order()[position]);
      if (found) scores.emplace_back(score(found->mean), position);
    }
    std::vector<std::pair<double, std::size_t>> best(std::min(kNotableCells, scores.size()));
    std::partial_sort_copy(scores.begin(), scores.end(), best.begin(), best.end());
    std::vector<std::size_t> cells;
    cells.reserve(best.size());
    for (const auto& [own, position] : best) cells.push_back(means_.order()[position]);
    return table_of(std::move(title), cells);
  }

  WordedTable table_of(std::string title, const std::vector<std::size_t>& cells) const {
    const analysis::Grid& grid = means_.grid();
    WordedTable table{std::move(title)};
    if (labelled_) table.columns.push_back({"Case", true});
    for (const std::size_t column : columns_) {
      const model::Parameter& parameter = grid.base().kind().parameter(grid.varied()[column]);
      table.columns.push_back(
          {style_.heading(parameter), !model::number_in(parameter.default_value)});
    }
    table.columns.push_back({style_.mean_heading(means_.metric())});
    const std::vector<std::string> names = grid.varied_names();
    for (const std::size_t cell : cells) {
      WordedRow& row = table.rows.emplace_back();
      if (labelled_) row.entries.push_back(grid.label(cell));
      const std::vector<model::Value> values = grid.values(cell);
      for (const std::size_t column : columns_) row.entries.push_back(value_words(values[column]));
      row.entries.push_back(means_.point(cell).text);
      if (!means_.estimate(cell)) continue;
      for (std::size_t i = 0; i < names.size(); ++i) row.set[names[i]] = model::to_text(values[i]);
    }
    return table;
  }

 private:
  const CellMeans& means_;
  const Style& style_;
  bool labelled_ = false;
  /// Those of the grid's varied parameters that took more than one value.
  std::vector<std::size_t> columns_;
};

}  // namespace

std::vector<WordedTable> cell_tables(const Swept& swept, const Style& style) {
  const CellTables maker(swept.means(), style);
  std::vector<std::size_t> cells = swept.means().order();
  std::erase_if(cells, [&](std::size_t cell) { return !swept.has_row(cell); });
  std::vector<WordedTable> tables;
  if (cells.size() > kMostOpenRows && swept.means().metric().is_yes_no()) {
    tables.push_back(maker.least("The cells nearest an even chance",
                                 [](double mean) { return std::abs(mean - kEvenChance); }));
  } else if (cells.size() > kMostOpenRows) {
    tables.push_back(maker.least("The highest cells", [](double mean) { return -mean; }));
    tables.push_back(maker.least("The lowest cells", [](double mean) { return mean; }));
  }
  if (cells.size() <= kMostListedCells) {
    tables.push_back(maker.table_of("Every cell", cells));
    tables.back().folded = tables.size() > 1;
  }
  return tables;
}

WordedTable reasons_table(const Results& results, const Style& style) {
  using Reason = std::pair<std::string, std::string>;
  std::map<Reason, std::size_t> counts;
  std::vector<Reason> shown;
  for (const auto row = results.table("cells.csv"); row->next();) {
    const Reason reason{row->text("status") == "skipped" ? "Skipped" : "Ran", row->text("reason")};
    if (reason.second.empty()) continue;
    if (counts[reason]++ == 0 && shown.size() < kMostReasons) shown.push_back(reason);
  }
  WordedTable table{"Cells that were skipped or fell short",
                    {{"Status", true}, {"Cells"}, {"Reason", true}}};
  for (const Reason& reason : shown)
    table.add({reason.first, grouped(counts[reason]), style.labelled(results, reason.second)});
  if (shown.size() < counts.size())
    table.note = fmt::format("The first {} of {} reasons.", shown.size(), grouped(counts.size()));
  return table;
}

}  // namespace killdice::service
