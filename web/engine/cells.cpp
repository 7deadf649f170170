#include "cells.hpp"

#include "description.hpp"
#include "service/commands/sweep/cell_figures.hpp"
#include "service/commands/sweep/fairness.hpp"
#include "service/commands/sweep/summary.hpp"
#include "service/wording/numbers.hpp"
#include "service/wording/terms.hpp"

namespace killdice::web {
namespace {

constexpr std::size_t kMostBars = 100;

Json figure_json(const analysis::Estimate& estimate, const service::Figure& text) {
  const analysis::Interval interval =
      estimate.interval.value_or(analysis::Interval{estimate.mean, estimate.mean});
  return {{"mean", estimate.mean},
          {"low", interval.low},
          {"high", interval.high},
          {"value", text.value},
          {"margin", text.margin}};
}

Json chance_json(const analysis::Estimate& chance) {
  return figure_json(chance, service::column_figure_of(chance, true));
}

Json bars_json(const service::CellRow& row, std::size_t metric) {
  const std::vector<service::Bin> bins = service::chart_bins(row, metric, kMostBars);
  const std::vector<service::Bin> tails = service::tails_of(bins);
  // Exact odds are sure of the lowest value or more, whatever their sum rounds to.
  const auto chance = [&](const service::Bin& bin, bool is_all) {
    return is_all && !row.trials() ? analysis::Estimate{1} : service::chance_of(row, bin);
  };
  const auto card = [&](const analysis::Estimate& found) {
    return found.mean == 1 && !row.trials() ? "100" : service::card_text(found.mean, true);
  };
  Json bars = Json::array();
  for (std::size_t i = 0; i < bins.size(); ++i) {
    const analysis::Estimate own = chance(bins[i], bins.size() == 1);
    const analysis::Estimate tail = chance(tails[i], i == 0);
    bars.push_back({{"low", bins[i].low},
                    {"high", bins[i].high},
                    {"label", service::bin_label(bins[i], bins)},
                    {"chance", chance_json(own)},
                    {"atLeast", chance_json(tail)},
                    {"short", {{"chance", card(own)}, {"atLeast", card(tail)}}}});
  }
  return bars;
}

Json metric_odds_json(const service::CellRow& row, std::size_t index,
                      const std::vector<model::Metric>& metrics) {
  const model::Metric& metric = metrics[index];
  const bool yes_no = metric.is_yes_no();
  const analysis::Estimate estimate = service::estimate_to_show(row, index, yes_no);
  Json all = metric_json(metric);
  all["figure"] = figure_json(estimate, service::figure_of(estimate, yes_no));
  all["gloss"] = service::gloss_of(metric, estimate.mean);
  const bool can_be_fair = service::can_be_fair(metrics, metric);
  all["canBeFair"] = can_be_fair;
  // The headline says so in words, which a few lucky trials must not be enough for.
  const auto is_fair_at = [&](const char* end) {
    return can_be_fair && service::is_fair(all["figure"][end].get<double>());
  };
  all["fair"] = is_fair_at("low") && is_fair_at("high");
  all["usual"] = yes_no ? "" : service::usual_span(row.outcome(), index).text();
  all["bars"] = yes_no ? Json::array() : bars_json(row, index);
  return all;
}

}  // namespace

Json odds_json(const service::SweepPlan& plan, const service::CellRow& row) {
  const std::vector<model::Metric> metrics = plan.metrics();
  Json all = Json::array();
  for (std::size_t i = 0; i < metrics.size(); ++i) all.push_back(metric_odds_json(row, i, metrics));
  const auto item_json = [&](const analysis::Frequency& item) -> Json {
    return {{"at", row.result.items.at(item.value)},
            {"chance", chance_json(service::chance_of(row, service::bin_of(item)))},
            {"label", service::card_text(item.probability, true)}};
  };
  const std::optional<model::ItemTable>& items = plan.kind().item_table;
  return {{"interest", plan.interest()},
          {"metrics", std::move(all)},
          {"items", array_of(row.items(), item_json)},
          {"itemsCaption", items ? items->caption : ""},
          {"given", service::fitting_text(row)}};
}

SweepJson::SweepJson(const service::SweepPlan& plan)
    : plan_(plan),
      layout_(plan.grid),
      metric_(plan.measure.describe(plan.kind())),
      can_be_fair_(service::can_be_fair(plan.metrics(), metric_)) {}

Json SweepJson::outline() const {
  const auto axis_json = [&](const service::SweepLayout::Axis& axis) -> Json {
    const bool on_a_line = axis.sort == service::SweepLayout::Axis::Sort::numbers;
    Json steps = Json::array();
    for (std::size_t step = 0; step < axis.steps.size(); ++step) {
      steps.push_back({{"text", layout_.step_text(axis, step)},
                       {"number", on_a_line ? Json(layout_.step_number(axis, step)) : Json()}});
    }
    const auto name = [&](std::size_t index) { return plan_.kind().parameters[index].name; };
    return {{"parameters", array_of(plan_.grid.axes()[axis.source].parameters, name)},
            {"heading", axis.heading},
            {"steps", std::move(steps)}};
  };
  return {{"axes", array_of(layout_.axes(), axis_json)},
          {"metric", metric_json(metric_)},
          {"heading", service::mean_heading(metric_)},
          {"fairRange", service::fair_range()},
          {"size", plan_.grid.kept_count()},
          {"cells", Json::array()}};
}

Json SweepJson::cell(const service::CellRow& row) const {
  const std::vector<std::string> names = plan_.grid.varied_names();
  const std::vector<model::Value> values = plan_.grid.values(row.cell);
  Json set = Json::object();
  for (std::size_t i = 0; i < names.size(); ++i) set[names[i]] = model::to_text(values[i]);
  const auto step = [&](const auto& axis) { return axis.step_at(layout_.position(row.cell)); };
  Json all = {{"index", row.cell},
              {"steps", array_of(layout_.axes(), step)},
              {"set", std::move(set)},
              {"where", layout_.describe(row.cell)},
              {"reason", row.reason},
              {"figure", nullptr},
              {"card", ""},
              {"fair", false}};
  if (!row.has_figures()) return all;
  const bool yes_no = metric_.is_yes_no();
  const analysis::Estimate estimate = service::estimate_to_show(row, plan_.interest(), yes_no);
  all["figure"] = figure_json(estimate, service::figure_of(estimate, yes_no));
  all["card"] = service::card_text(estimate.mean, yes_no);
  all["fair"] = can_be_fair_ && service::is_fair(estimate.mean);
  return all;
}

}  // namespace killdice::web
