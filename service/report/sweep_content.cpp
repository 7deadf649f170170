#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <utility>

#include "service/report/saved_sweep.hpp"
#include "service/wording/numbers.hpp"
#include "service/wording/terms.hpp"

namespace killdice::service {
namespace {

/// A table of more cells than this is folded away, under one of the notable cells.
constexpr std::size_t kMostOpenRows = 30;
constexpr std::size_t kNotableCells = 10;
constexpr std::size_t kMostReasons = 20;

/// Says of each varied parameter that it was varied and how, or else its one value in every cell.
void add_swept_values(const analysis::Grid& grid, ReportContent& content) {
  for (std::size_t axis = 0; axis < grid.axes().size(); ++axis) {
    const model::Axis& own = grid.axes()[axis];
    for (std::size_t column = 0; column < own.parameters.size(); ++column) {
      const model::Value first = grid.value(axis, 0, column);
      std::size_t step = 1;
      while (step < own.steps() && grid.value(axis, step, column) == first) ++step;
      const std::string& name = grid.base().kind().parameters[own.parameters[column]].name;
      content.values[name] = step < own.steps() ? kVaried : value_words(first);
      if (step < own.steps()) content.spans[name] = span_words(grid, axis, column);
    }
  }
}

class CellTables {
 public:
  CellTables(const SavedJob& job, const SavedSweep& sweep, const ReportContent& content)
      : metric_(job.metric()), sweep_(sweep) {
    const auto& axes = sweep.layout().axes();
    labelled_ = std::any_of(axes.begin(), axes.end(), [](const SweepLayout::Axis& axis) {
      return axis.sort == SweepLayout::Axis::Sort::labels;
    });
    const std::vector<std::string> names = sweep.grid().varied_names();
    for (std::size_t column = 0; column < names.size(); ++column) {
      if (content.values.at(names[column]) == kVaried) columns_.push_back(column);
    }
  }

  std::vector<ReportTable> all() const {
    constexpr double kEven = 0.5;
    std::vector<std::size_t> cells = sweep_.order();
    std::erase_if(cells, [&](std::size_t cell) { return !sweep_.has_row(cell); });
    std::vector<ReportTable> tables;
    if (cells.size() > kMostOpenRows && metric_.is_yes_no()) {
      tables.push_back(least("The cells nearest an even chance",
                             [](double mean) { return std::abs(mean - kEven); }));
    } else if (cells.size() > kMostOpenRows) {
      tables.push_back(least("The highest cells", [](double mean) { return -mean; }));
      tables.push_back(least("The lowest cells", [](double mean) { return mean; }));
    }
    if (cells.size() <= kMostReportRows) {
      tables.push_back(table_of("Every cell", cells));
      tables.back().folded = tables.size() > 1;
    }
    return tables;
  }

 private:
  ReportTable least(std::string title, double (*score)(double)) const {
    std::vector<std::pair<double, std::size_t>> scores;
    for (std::size_t position = 0; position < sweep_.order().size(); ++position) {
      const auto& found = sweep_.estimate(sweep_.order()[position]);
      if (found) scores.emplace_back(score(found->mean), position);
    }
    std::vector<std::pair<double, std::size_t>> best(std::min(kNotableCells, scores.size()));
    std::partial_sort_copy(scores.begin(), scores.end(), best.begin(), best.end());
    std::vector<std::size_t> cells;
    cells.reserve(best.size());
    for (const auto& [own, position] : best) cells.push_back(sweep_.order()[position]);
    return table_of(std::move(title), cells);
  }

  ReportTable table_of(std::string title, const std::vector<std::size_t>& cells) const {
    const analysis::Grid& grid = sweep_.grid();
    ReportTable table{std::move(title), {}, {}};
    const auto add_heading = [&](std::string heading, bool is_words) {
      if (is_words) table.words.push_back(table.headings.size());
      table.headings.push_back(std::move(heading));
    };
    if (labelled_) add_heading("Case", true);
    for (const std::size_t column : columns_) {
      const model::Parameter& parameter = grid.base().kind().parameters[grid.varied()[column]];
      add_heading(heading_of(parameter), !std::holds_alternative<double>(parameter.default_value));
    }
    add_heading(mean_heading(metric_), false);
    for (const std::size_t cell : cells) {
      std::vector<std::string>& row = table.rows.emplace_back();
      if (labelled_) row.push_back(grid.label(cell));
      const std::vector<model::Value> values = grid.values(cell);
      for (const std::size_t column : columns_) row.push_back(value_words(values[column]));
      row.push_back(sweep_.figure_text(cell));
    }
    return table;
  }

  const model::Metric& metric_;
  const SavedSweep& sweep_;
  bool labelled_ = false;
  /// Those of the grid's varied parameters that took more than one value.
  std::vector<std::size_t> columns_;
};

/// Why cells were skipped, or fell short of their precision.
ReportTable reasons_table(const SavedJob& job) {
  using Reason = std::pair<std::string, std::string>;
  std::map<Reason, std::size_t> counts;
  std::vector<Reason> shown;
  SavedTable cells = job.table("cells.csv");
  while (cells.next()) {
    const Reason reason{cells.text("status") == "skipped" ? "Skipped" : "Ran",
                        cells.text("reason")};
    if (reason.second.empty()) continue;
    if (counts[reason]++ == 0 && shown.size() < kMostReasons) shown.push_back(reason);
  }
  ReportTable table{"Cells that were skipped or fell short", {"Status", "Cells", "Reason"}, {0, 2}};
  for (const Reason& reason : shown) {
    table.rows.push_back({reason.first, grouped(counts[reason]), reason.second});
  }
  if (shown.size() < counts.size()) {
    table.note = fmt::format("The first {} of {} reasons.", shown.size(), grouped(counts.size()));
  }
  return table;
}

std::string sweep_effort(const SavedSweep& sweep, bool is_given) {
  const std::uint64_t fewest = sweep.fewest_trials().value_or(0);
  const std::uint64_t most = sweep.most_trials().value_or(0);
  return fmt::format(
      "From {}{}{}{}.", fewest < most ? grouped(fewest) + " to " : "", grouped_count(most, "trial"),
      is_given ? " that fit" : "",
      sweep.layout().axes().empty() ? "" : " in each cell, which is one combination of settings");
}

}  // namespace

ReportContent sweep_content(const SavedJob& job) {
  const SavedSweep sweep(job);
  const std::string given = job.fact("given");
  if (!sweep.has_figures()) {
    ReportContent content{given_sentence(given, "")};
    add_swept_values(sweep.grid(), content);
    return content;
  }
  const bool is_run = sweep.layout().axes().empty();
  ReportContent content = is_run ? run_content(job) : ReportContent{sweep.summary().sentence()};
  add_swept_values(sweep.grid(), content);
  const std::vector<std::string> names = sweep.grid().varied_names();
  const std::vector<model::Value> first = sweep.grid().values(sweep.first_that_ran());
  for (std::size_t i = 0; i < names.size(); ++i) content.first_cell[names[i]] = first[i];
  content.effort = sweep_effort(sweep, !given.empty());
  if (!given.empty()) content.answer = given_sentence(given, content.answer);
  if (!is_run) content.tables = CellTables(job, sweep, content).all();
  if (ReportTable reasons = reasons_table(job); !reasons.rows.empty()) {
    content.tables.push_back(std::move(reasons));
  }
  content.drawing.update(sweep_drawing(job, sweep));
  return content;
}

}  // namespace killdice::service
