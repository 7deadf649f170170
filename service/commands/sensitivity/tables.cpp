#include <algorithm>

#include "analysis/axes.hpp"
#include "service/commands/sensitivity/study.hpp"
#include "service/wording/scale.hpp"

namespace killdice::service {
namespace {

using analysis::Grid;
using analysis::Influence;
using analysis::Sensitivity;

void add_figure(formats::Record& record, const std::optional<analysis::Figure>& figure) {
  record.push_back(figure ? formats::Field(figure->value) : formats::Field());
  add_interval(record, figure ? std::optional(figure->interval) : std::nullopt);
}

formats::Table indices_table(const Grid& grid, const Sensitivity& found) {
  formats::Table table{{"parameter", "first_order", "first_order_low", "first_order_high", "total",
                        "total_low", "total_high", "swing", "monotone", "swing_low", "swing_high"}};
  for (const Influence& influence : found.influences) {
    formats::Record& record = table.records.emplace_back();
    record.emplace_back(analysis::axis_name(grid, influence.axis));
    add_figure(record, influence.first_order);
    add_figure(record, influence.total);
    record.emplace_back(influence.swing);
    record.emplace_back();
    if (influence.trend)
      record.back() = std::string(kMonotone.at(static_cast<std::size_t>(*influence.trend)));
    add_interval(record, influence.swing_interval);
  }
  return table;
}

formats::Table effects_table(const Grid& grid, const Sensitivity& found) {
  formats::Table table{{"parameter", "value", "mean", "ci_low", "ci_high"}};
  std::vector<Influence> as_varied = found.influences;
  std::sort(as_varied.begin(), as_varied.end(),
            [](const Influence& a, const Influence& b) { return a.axis < b.axis; });
  for (const Influence& influence : as_varied) {
    for (std::size_t step = 0; step < influence.effects.size(); ++step) {
      formats::Record& record = table.records.emplace_back();
      record.emplace_back(analysis::axis_name(grid, influence.axis));
      record.emplace_back(analysis::axis_value(grid, influence.axis, step));
      add_figure(record, influence.effects[step]);
    }
  }
  return table;
}

formats::Table readings_table(const model::Metric& metric, const Sensitivity& found) {
  const analysis::Spread& spread = found.spread;
  formats::Table table{{"metric", "scenario", "min", "p05", "p50", "p95", "max", "saturated_share",
                        "margin", "saturated_low", "saturated_high", "trials", "scenario_low",
                        "scenario_high", "scenario_trials"}};
  formats::Record& record = table.records.emplace_back();
  record.emplace_back(metric.name);
  record.push_back(found.scenario ? formats::Field(found.scenario->mean) : formats::Field());
  for (const double mean : {spread.min, spread.p05, spread.p50, spread.p95, spread.max}) {
    record.emplace_back(mean);
  }
  record.push_back(formats::field_of(spread.saturated_share));
  record.emplace_back(spread.margin);
  add_interval(record,
               spread.saturated_share ? std::optional(spread.saturated_interval) : std::nullopt);
  record.push_back(formats::field_of(found.trials));
  const analysis::Estimate own = found.scenario.value_or(analysis::Estimate{});
  add_interval(record, own.interval);
  record.push_back(formats::field_of(own.trials));
  return table;
}

formats::Table worth_table(const Grid& grid, const Sensitivity& found) {
  formats::Table table{{"parameter", "from", "to", "change", "in_units", "in_units_low",
                        "in_units_high", "fit_error", "change_low", "change_high", "fit_margin"}};
  for (const analysis::Worth& worth : found.worth) {
    formats::Record& record = table.records.emplace_back();
    record.emplace_back(analysis::axis_name(grid, worth.axis));
    record.emplace_back(analysis::axis_value(grid, worth.axis, worth.step));
    record.emplace_back(analysis::axis_value(grid, worth.axis, worth.step + 1));
    record.push_back(formats::field_of(worth.change));
    add_figure(record, worth.in_units);
    record.push_back(found.fit ? formats::Field(found.fit->error) : formats::Field());
    add_interval(record, worth.change ? std::optional(worth.change_interval) : std::nullopt);
    record.push_back(found.fit ? formats::Field(found.fit->margin) : formats::Field());
  }
  return table;
}

}  // namespace

std::vector<NamedTable> sensitivity_files(const Grid& grid, const model::Metric& metric,
                                          const Sensitivity& found) {
  return {{kIndicesFile, indices_table(grid, found)},
          {kEffectsFile, effects_table(grid, found)},
          {kReadingsFile, readings_table(metric, found)},
          {kWorthFile, worth_table(grid, found)}};
}

}  // namespace killdice::service
