#include <fmt/core.h>

#include <map>
#include <utility>

#include "service/commands/sensitivity/study.hpp"
#include "service/wording/effects.hpp"
#include "service/wording/extent.hpp"
#include "service/wording/terms.hpp"

namespace killdice::service {
namespace {

Point share_point(const analysis::Figure& share, Tone tone) {
  return {share.value, share.interval.low, share.interval.high, share_figure(share).text(), "",
          tone};
}

/// Numbers are put in order, if each comes once. Other values stay as they were given.
Curves effect_curve(const Study& study, const StudiedRule& rule) {
  std::map<double, std::size_t> by_number;
  std::vector<std::pair<double, std::size_t>> order;
  for (const model::Value& value : rule.values) {
    if (const auto* number = std::get_if<double>(&value)) by_number[*number] = order.size();
    order.emplace_back(kNone, order.size());
  }
  if (by_number.size() == order.size()) order.assign(by_number.begin(), by_number.end());
  Curves curve{{study.style.heading(rule.parameter)}, {}, {{}}};
  for (const auto& [number, step] : order) {
    curve.steps.steps.push_back({rule.entries[step], number});
    Point point{.text = "too few trials"};
    if (const auto& effect = rule.influence.effects[step]) {
      const Figure figure{study.level(effect->value), study.scale.margin(effect->longer_arm())};
      point = {effect->value, effect->interval.low, effect->interval.high, figure.text()};
    }
    curve.series.front().points.push_back(std::move(point));
  }
  return curve;
}

}  // namespace

Chart readings_chart(const Study& study) {
  const analysis::Spread& spread = study.spread;
  Intervals rows{{"", {{"All the readings"}, {"The middle 90%"}}}, {}};
  for (const auto& [low, high] : {std::pair(spread.min, spread.max), {spread.p05, spread.p95}})
    rows.points.push_back({spread.p50, low, high, study.level(low) + " to " + study.level(high)});
  if (study.scenario.exists()) {
    rows.rows.steps.push_back({"The scenario as it stands"});
    rows.points.push_back(point_of(study.scenario, study.metric.is_yes_no()));
    rows.points.back().text = study.scenario_text();
    rows.points.back().tone = Tone::other;
  }
  Extent extent;
  extent.add(rows.points);
  if (study.metric.is_yes_no()) extent.add({0, 1});
  rows.axis = extent.axis(study.style.mean_heading(study.metric), study.metric.is_yes_no());
  Chart chart{.name = kReadingsFigure,
              .title = "How far the answer moves across the readings",
              .caption =
                  "A reading is one combination of the values that were tried. The mark on each "
                  "range is the median."};
  if (!study.has_margin()) {
    for (Point& point : rows.points) point.text = point.brief = "";
    chart.caption +=
        " No margin was kept for these, so they have no numbers here. Luck stretches the range; "
        "run the command again, into a new folder, to see by how much.";
  } else if (study.trials) {
    chart.footnote = fmt::format("The ends of the ranges and the median are each to within {}{}",
                                 study.scale.margin(spread.margin), study.scale.unit());
  }
  chart.panels.push_back({std::move(rows)});
  return chart;
}

Chart indices_chart(const Study& study) {
  constexpr double kLeastShareShown = 0.05;
  Bars bars{{}, {}, {{"Alone and with others (total)"}, {"Alone (first order)"}}};
  for (const StudiedRule& rule : study.rules) {
    bars.rows.steps.push_back({study.style.label(rule.parameter)});
    bars.series.front().points.push_back(share_point(rule.influence.total, Tone::plain));
    bars.series.back().points.push_back(share_point(rule.influence.first_order, Tone::light));
  }
  Extent extent;
  extent.add({0, kLeastShareShown});
  for (const Series& series : bars.series) extent.add(series.points);
  bars.axis = extent.axis("Share of the variation in the answer", true);
  return {.name = kIndicesFigure,
          .title = "Which rules matter most to " + in_quotes(study.style.label(study.metric)),
          .panels = {{std::move(bars)}},
          .caption =
              "Sobol indices, with 95% intervals. A rule whose first bar is much longer than its "
              "second has an effect that depends on how the others are set."};
}

Chart rule_effects_chart(const Study& study) {
  std::vector<Curves> curves;
  curves.reserve(study.rules.size());
  for (const StudiedRule& rule : study.rules) curves.push_back(effect_curve(study, rule));
  return effects_chart(
      study.metric, std::move(curves),
      "Each point is the average over all the values of the other parameters, with its 95% "
      "interval. The panels are on one scale, and the rule that matters most comes first.",
      study.style);
}

}  // namespace killdice::service
