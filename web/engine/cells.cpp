#include "cells.hpp"

#include "calls.hpp"
#include "service/commands/sweep/cell_figures.hpp"
#include "service/commands/sweep/distribution_charts.hpp"
#include "service/commands/sweep/fairness.hpp"
#include "service/commands/sweep/mean_charts.hpp"
#include "service/wording/numbers.hpp"

namespace killdice::web {
namespace {

Json metric_odds_json(const service::CellRow& row, std::size_t index,
                      const std::vector<model::Metric>& metrics) {
  const model::Metric& metric = metrics[index];
  const bool yes_no = metric.is_yes_no();
  const analysis::Estimate estimate = service::estimate_to_show(row, index, yes_no);
  const service::Figure text = service::figure_of(estimate, yes_no);
  const analysis::Interval interval =
      estimate.interval.value_or(analysis::Interval{estimate.mean, estimate.mean});
  const bool can_be_fair = service::can_be_fair(metrics, metric);
  Json all = metric_json(metric);
  all["figure"] = {{"mean", estimate.mean}, {"value", text.value}, {"margin", text.margin}};
  all["gloss"] = service::gloss_of(metric, estimate.mean);
  all["canBeFair"] = can_be_fair;
  // The headline says so in words, which a few lucky trials must not be enough for.
  all["fair"] = can_be_fair && service::is_fair(interval.low) && service::is_fair(interval.high);
  all["usual"] = yes_no ? "" : service::usual_span(row.outcome(), index).text();
  all["chart"] = service::distribution_name(metric, true);
  return all;
}

analysis::Estimate estimate_from(const Json& cell) {
  analysis::Estimate estimate{cell.at("mean").get<double>()};
  if (cell.contains("low")) estimate.interval = analysis::Interval{cell["low"], cell["high"]};
  if (cell.contains("trials")) estimate.trials = cell["trials"].get<std::uint64_t>();
  return estimate;
}

}  // namespace

Json odds_json(const service::SweepPlan& plan, const service::CellRow& row) {
  const std::vector<model::Metric> metrics = plan.metrics();
  Json all = Json::array();
  for (std::size_t i = 0; i < metrics.size(); ++i) all.push_back(metric_odds_json(row, i, metrics));
  return {{"interest", plan.interest()}, {"metrics", std::move(all)}};
}

Json cell_json(const service::SweepPlan& plan, const service::CellRow& row) {
  Json cell = {{"cell", row.cell}};
  if (!row.has_figures()) return cell;
  const analysis::Estimate estimate = service::estimate_to_show(
      row, plan.interest(), plan.measure.describe(plan.kind()).is_yes_no());
  cell["mean"] = estimate.mean;
  if (const auto& ends = estimate.interval) cell.update({{"low", ends->low}, {"high", ends->high}});
  if (estimate.trials) cell["trials"] = *estimate.trials;
  return cell;
}

std::vector<service::Chart> sweep_charts(const service::SweepPlan& plan, const Json& cells) {
  service::CellMeans means(plan.grid, plan.metrics(), plan.measure.describe(plan.kind()));
  for (const Json& cell : cells) {
    const auto index = cell.at("cell").get<std::size_t>();
    if (cell.contains("mean")) {
      means.add(index, estimate_from(cell));
    } else {
      means.add_gap(index, plan.given() == nullptr ? "skipped" : "no figure");
    }
  }

  std::vector<service::Chart> charts = service::mean_charts(means);
  if (means.layout().axes().size() == 1) charts.push_back(service::odds_card(means));
  if (means.layout().axes().size() == 2) charts.push_back(service::crossed_curves(means));
  for (service::Chart& chart : charts) {
    // Only the page marks the fair squares of a heat map.
    const auto* map = std::get_if<service::HeatMap>(&chart.panels.front().drawing);
    if (map != nullptr && !map->squares.fair.empty()) {
      chart.keys.push_back({service::Tone::dashed, "A fair fight: " + service::fair_range()});
    }
  }
  return charts;
}

}  // namespace killdice::web
