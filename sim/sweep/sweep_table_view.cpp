#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "model/wording.hpp"
#include "service/commands/sweep/present.hpp"
#include "service/commands/sweep/summary.hpp"
#include "service/wording/findings.hpp"
#include "service/wording/numbers.hpp"
#include "sim/sweep/view.hpp"
#include "sim/terminal/document.hpp"
#include "sim/terminal/table.hpp"

// The table is printed as cells finish, so every width is settled before the first.
namespace killdice::sim {
namespace {

using service::column_figure_of;
using service::Figure;
using service::figure_of;
using service::grouped;
using service::grouped_count;
using service::percent_decimals;

constexpr std::size_t kRowBarColumns = 16;
constexpr std::size_t kRangeColumns = 10;
constexpr std::size_t kMostTextColumns = 32;
constexpr std::size_t kMostOtherMetrics = 3;
/// Those of ">99.%" or "2400.", and of "±0.", to which the decimals are added.
constexpr std::size_t kValueColumns = 5;
constexpr std::size_t kMarginColumns = 3;
/// The trials whose figures are as wide as the widest of exact odds.
constexpr std::uint64_t kTrialsLikeExact = 100'000'000;

/// Broken at the space nearest its middle.
std::string on_two_lines(std::string text) {
  const std::size_t middle = text.size() / 2;
  const std::size_t before = text.rfind(' ', middle);
  const std::size_t after = text.find(' ', middle);
  const bool take_before = before != std::string::npos &&
                           (after == std::string::npos || middle - before < after - middle);
  if (const std::size_t space = take_before ? before : after; space != std::string::npos)
    text[space] = '\n';
  return text;
}

/// Whether the metric of interest is a test with no name.
bool is_unnamed_test(const SweepPlan& plan) {
  const std::size_t own = plan.kind().metrics.size();
  if (plan.measure.metric < own) return false;
  const model::Expression& expression = plan.measure.expressions[plan.measure.metric - own];
  return expression.yes_no && expression.body.empty();
}

Column parameter_column(const SweepPlan& plan, std::size_t axis, std::size_t index) {
  const model::Axis& along = plan.grid.axes()[axis];
  const model::Parameter& parameter = plan.kind().parameter(along.parameters[index]);
  const model::Type type = parameter.domain.type;
  Column column{
      service::column_heading(parameter, kTerminalStyle),
      type == model::Type::whole || type == model::Type::decimal ? Align::right : Align::left};
  for (std::size_t step = 0; step < along.steps(); ++step) {
    const std::size_t width = model::to_text(plan.grid.value(axis, step, index)).size();
    column.width = std::max(column.width, std::min(width, kMostTextColumns));
  }
  return column;
}

Column text_column(const std::string& heading, const model::Packed<std::string>& entries) {
  Column column{shortened(harmless(heading), kMostTextColumns)};
  for (std::size_t step = 0; step < entries.size(); ++step) {
    column.width = std::max(column.width, std::min(display_width(entries[step]), kMostTextColumns));
  }
  return column;
}

std::vector<Column> key_layout(const SweepPlan& plan) {
  std::vector<Column> columns = {{"cell", Align::right, std::to_string(plan.grid.size()).size()}};
  const std::vector<model::Axis>& axes = plan.grid.axes();
  for (const model::Axis& axis : axes) {
    if (!axis.labels.empty()) columns.push_back(text_column("label", axis.labels));
    for (const model::OwnColumn& own : axis.own_columns) {
      columns.push_back(text_column(own.heading, own.entries));
    }
  }
  for (std::size_t a = 0; a < axes.size(); ++a) {
    for (std::size_t index = 0; index < axes[a].parameters.size(); ++index) {
      columns.push_back(parameter_column(plan, a, index));
    }
  }
  return columns;
}

/// About the most trials that a cell will have: a metric needs (2 sd / E)² to be known to within E.
std::uint64_t likely_trials(const SweepPlan& plan) {
  const auto cap = static_cast<double>(plan.trials.value_or(kTrialsLikeExact));
  if (!plan.half_width) return static_cast<std::uint64_t>(cap);
  constexpr double kFewestTrials = 10'000;
  constexpr double kLargeDeviation = 5;
  const double needed = std::pow(2 * kLargeDeviation / *plan.half_width, 2);
  return static_cast<std::uint64_t>(std::min(cap, std::max(kFewestTrials, needed)));
}

class SweepTableView : public View {
 public:
  SweepTableView(const SweepPlan& plan, std::optional<std::size_t> sort)
      : plan_(plan), metrics_(plan.metrics()), sort_(sort), columns_(key_layout(plan)) {
    if (plan.half_width)
      columns_.push_back({"trials", Align::right, grouped(likely_trials(plan)).size()});
    if (plan.given() != nullptr) columns_.push_back({"Trials\nthat fit", Align::right});
    show(plan.interest());
    columns_.push_back(is_chance(plan.interest())
                           ? Column{.width = kRowBarColumns}
                           : Column{"9 times\nin 10", Align::left, kRangeColumns});
    if (sort && *sort != plan.interest()) show(*sort);
    // The designer's own metrics are what she came to see.
    for (std::size_t own = plan.kind().metrics.size(); own < metrics_.size(); ++own) {
      if (std::count(shown_.begin(), shown_.end(), own) == 0) show(own);
    }
    show_what_fits();
    table_ = TextTable(columns_);
  }

  std::string opening() override {
    service::Document opening = service::opening_of(plan_, kTerminalStyle);
    std::string& about = opening.sentence;
    about = fmt::format("{} in {}", metrics_[plan_.interest()].name,
                        grouped_count(plan_.grid.kept_count(), "cell"));
    if (plan_.trials && !plan_.half_width) about += " of " + grouped_count(*plan_.trials, "trial");
    if (!plan_.grid.varied().empty())
      about += ", varying " + model::list_of(plan_.grid.varied_names(), "and");
    if (sort_) about += fmt::format("; highest {} first", metrics_[*sort_].name);
    return terminal_text(opening) + "\n" + table_.heading();
  }

  std::string text_of(const CellRow& row) override {
    TextTable::Row entries = {std::to_string(row.cell + 1)};
    if (plan_.grid.has_labels())
      entries.push_back(shortened(plan_.grid.label(row.cell), kMostTextColumns));
    for (const std::string& entry : plan_.grid.own_entries(row.cell)) {
      entries.push_back(shortened(entry, kMostTextColumns));
    }
    for (const model::Value& value : plan_.grid.values(row.cell)) {
      entries.push_back(shortened(model::to_text(value), kMostTextColumns));
    }
    if (row.has_figures()) {
      add_figures(row, entries);
    } else {
      entries.push_back((row.ran() ? "" : "skipped: ") +
                        row.reason.substr(0, row.reason.find(';')));  // less the fix
    }
    return table_.line(entries);
  }

 private:
  bool is_chance(std::size_t metric) const { return metrics_[metric].is_yes_no(); }
  /// Exact odds have none, but keep its column where it parts two others.
  bool has_margin(std::size_t metric) const {
    return plan_.trials || is_chance(metric) || metric == plan_.interest();
  }

  void show(std::size_t metric) {
    shown_.push_back(metric);
    const std::uint64_t trials = likely_trials(plan_);
    std::size_t decimals = percent_decimals(plan_.trials ? std::optional(trials) : std::nullopt);
    if (!is_chance(metric)) {
      ++decimals;
    } else if (metric == plan_.interest()) {
      decimals = std::max(std::to_string(trials / 100).size(), decimals + 1) -
                 1;  // for one trial in them all
    }
    const bool is_test = is_unnamed_test(plan_) && metric == plan_.interest();
    columns_.push_back(
        {is_test ? "Chance" : on_two_lines(shortened(metrics_[metric].label, 2 * kMostTextColumns)),
         Align::right, kValueColumns + decimals});
    if (has_margin(metric))
      columns_.push_back({.width = plan_.trials ? kMarginColumns + decimals : 0, .gap = 1});
  }

  void show_what_fits() {
    for (std::size_t metric = 0; metric < metrics_.size() && shown_.size() <= kMostOtherMetrics;
         ++metric) {
      const bool is_ending = metrics_[metric].type == model::MetricType::ending && metric > 0;
      if (is_ending || std::count(shown_.begin(), shown_.end(), metric) > 0) continue;
      const std::size_t columns_before = columns_.size();
      show(metric);
      if (TextTable(columns_).width() <= kPageColumns) continue;
      columns_.resize(columns_before);
      shown_.pop_back();
      return;
    }
  }

  void add_figures(const CellRow& row, TextTable::Row& entries) const {
    if (plan_.half_width) entries.push_back(grouped(row.played.value_or(0)));
    if (row.given) entries.push_back(service::percent_text(row.given->mean, 1));
    for (const std::size_t metric : shown_) {
      const analysis::Estimate estimate = estimate_to_show(row, metric, is_chance(metric));
      const Figure figure =
          (metric == plan_.interest() ? figure_of : column_figure_of)(estimate, is_chance(metric));
      entries.push_back(figure.value);
      if (has_margin(metric)) entries.push_back(figure.margin);
      if (metric != plan_.interest()) continue;
      entries.push_back(is_chance(metric) ? bar(estimate.mean, kRowBarColumns)
                                          : service::usual_span(row.outcome(), metric).text());
    }
  }

  const SweepPlan& plan_;
  std::vector<model::Metric> metrics_;
  std::optional<std::size_t> sort_;
  std::vector<Column> columns_;
  /// The metrics in the table, that of interest first.
  std::vector<std::size_t> shown_;
  TextTable table_{std::vector<Column>{}};
};

}  // namespace

std::unique_ptr<View> sweep_table_view(const SweepPlan& plan, std::optional<std::size_t> sort) {
  return std::make_unique<SweepTableView>(plan, sort);
}

}  // namespace killdice::sim
