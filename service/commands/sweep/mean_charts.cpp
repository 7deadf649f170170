#include "service/commands/sweep/mean_charts.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "model/wording.hpp"
#include "service/commands/sweep/fairness.hpp"
#include "service/commands/sweep/planes.hpp"
#include "service/wording/effects.hpp"
#include "service/wording/extent.hpp"
#include "service/wording/findings.hpp"
#include "service/wording/numbers.hpp"
#include "service/wording/steps.hpp"
#include "service/wording/terms.hpp"

namespace killdice::service {
namespace {

constexpr const char* kOddsCard = "odds-card";
constexpr std::size_t kMostPointsOnACurve = 401;
/// A finer map than this shows nothing more on a page.
constexpr std::size_t kMostMapSteps = 201;
constexpr std::size_t kMostPanels = 12;
constexpr std::size_t kMostPanelRows = 4;
constexpr std::size_t kMostPanelColumns = 3;
constexpr std::size_t kMostPanelsInPairs = 8;

bool spans_every_chance(const CellMeans& means) {
  return service::spans_every_chance(means.metric(), means.summary().extremes().second);
}

Chart curve(const CellMeans& means, const Style& style) {
  const model::Metric& metric = means.metric();
  const SweepLayout::Axis& along = means.layout().axes()[0];
  const std::vector<std::size_t> steps = steps_on_the_line(means);
  std::vector<Point> points;
  points.reserve(steps.size());
  for (const std::size_t step : steps) points.push_back(means.point(means.order()[step]));
  ValueAxis axis = axis_for(metric, points);
  axis.heading = style.mean_heading(metric);
  Chart chart{.title = style.label(metric) + ", by " + in_running_text(along.heading)};
  const bool is_whole_scale = spans_every_chance(means);
  if (is_whole_scale) {
    axis.low = 0;
    axis.high = 1;
    chart.keys.push_back({Tone::guide, "Even chance"});
  }
  chart.panels = {line_panel(means.layout().step_axis(along, steps), std::move(axis),
                             std::move(points), is_whole_scale ? kEvenChance : kNone)};
  chart.caption = means.fewest_trials()
                      ? "Each point is one cell, with its 95% interval, which is often too short "
                        "to see."
                      : "Each point is one cell.";
  chart.caption += thinning_note(steps.size(), along.steps.size());
  add_key_to_gaps(means, chart);
  return chart;
}

bool crosses_even(const Squares& squares) {
  const std::size_t across = squares.across.steps.size();
  const auto is_either_side = [&](std::size_t a, std::size_t b) {
    if (b >= squares.values.size() || std::isnan(squares.values[a] + squares.values[b]))
      return false;
    return (squares.values[a] < kEvenChance) != (squares.values[b] < kEvenChance);
  };
  for (std::size_t at = 0; at < squares.values.size(); ++at) {
    if (is_either_side(at, at + across) || ((at + 1) % across > 0 && is_either_side(at, at + 1)))
      return true;
  }
  return false;
}

/// Heat maps of these planes, on one scale.
Chart maps_of(const CellMeans& means, const Planes& planes, std::size_t most_steps,
              const std::vector<std::size_t>& shown, const Style& style) {
  const model::Metric& metric = means.metric();
  const auto [lowest, highest] = means.summary().extremes();
  const bool diverges = spans_every_chance(means);
  ValueAxis axis{metric.is_yes_no() ? "Chance" : "Average", metric.is_yes_no(),
                 diverges ? 0 : lowest,
                 diverges           ? 1
                 : highest > lowest ? highest
                                    : lowest + 1};
  if (!metric.is_yes_no() && !metric.unit.empty()) axis.heading += " (" + metric.unit + ")";
  Chart chart{.title = style.label(metric), .footnote = means.margin_note()};
  bool is_divided = false;
  std::vector<std::string> notes;
  for (const std::size_t plane : shown) {
    Squares squares = planes.squares(plane, most_steps);
    is_divided |= diverges && crosses_even(squares);
    if (plane == shown.front() && squares.values.size() < planes.down() * planes.across()) {
      notes.push_back(fmt::format("It shows {} by {} of the {} by {} cells, evenly spaced.",
                                  squares.down.steps.size(), squares.across.steps.size(),
                                  grouped(planes.down()), grouped(planes.across())));
    }
    chart.panels.push_back(
        {HeatMap{std::move(squares), axis, diverges ? kEvenChance : kNone, diverges},
         planes.title(plane)});
  }
  if (is_divided) chart.keys.push_back({Tone::strong, "The 50% line"});
  add_key_to_gaps(means, chart);
  chart.caption = diverges ? "The colour turns at an even chance." : "Deeper colour is more.";
  if (diverges && !is_divided)
    chart.caption += " No neighbouring cells lie on either side of 50%, so there is no 50% line.";
  for (const std::string& note : notes) chart.caption += " " + note;
  return chart;
}

Chart cards_of(const CellMeans& means, const Planes& planes, const std::string& margin_note,
               const Style& style) {
  const model::Metric& metric = means.metric();
  Chart chart{.footnote =
                  spaced({means.has_gaps()
                              ? "A dash is a cell that was skipped or left out, or has no figure."
                              : "",
                          margin_note})};
  for (std::size_t plane = 0; plane < planes.count(); ++plane) {
    chart.panels.push_back(
        {Card{planes.squares(plane), {style.mean_heading(metric), metric.is_yes_no()}},
         planes.title(plane)});
  }
  return chart;
}

/// A map of the two longest axes for each step of the next two, averaged over any others.
Chart small_multiples(const CellMeans& means, const Style& style) {
  constexpr std::size_t kMostMappedAxes = 4;
  std::vector<const SweepLayout::Axis*> roles = every_axis(means.layout());
  std::stable_sort(roles.begin(), roles.end(),
                   [](const auto* a, const auto* b) { return a->steps.size() > b->steps.size(); });
  std::swap(roles[0], roles[1]);
  std::vector<std::string> averaged;
  for (std::size_t role = kMostMappedAxes; role < roles.size(); ++role)
    averaged.push_back(roles[role]->heading);
  roles.resize(std::min(roles.size(), kMostMappedAxes));

  const bool is_a_grid = roles.size() == kMostMappedAxes;
  const std::size_t in_a_row = is_a_grid ? roles[3]->steps.size() : 1;
  const std::vector<std::size_t> columns = spread_out(in_a_row, kMostPanelColumns);
  std::vector<std::size_t> shown;
  for (const std::size_t row :
       spread_out(roles[2]->steps.size(), is_a_grid ? kMostPanelRows : kMostPanels)) {
    for (const std::size_t column : columns) shown.push_back(row * in_a_row + column);
  }
  const Planes planes(means, roles);
  Chart chart = maps_of(means, planes, kMostMapSteps / 2, shown, style);
  chart.across = is_a_grid                            ? columns.size()
                 : shown.size() <= kMostPanelsInPairs ? 2
                                                      : kMostPanelColumns;
  chart.caption.insert(0, "Every panel has the same colour scale. ");
  if (shown.size() < planes.count()) {
    chart.caption +=
        fmt::format(" These are {} of {} possible panels.", shown.size(), grouped(planes.count()));
  }
  if (!averaged.empty())
    chart.caption += " Cells are averaged over " + model::list_of(averaged, "and") + ".";
  return chart;
}

Chart average_effects(const CellMeans& means, const Style& style) {
  const model::Metric& metric = means.metric();
  std::vector<Curves> panels;
  bool lacks_a_step = false;
  for (const SweepLayout::Axis& along : means.layout().axes()) {
    const std::vector<double> effect = means.summary().average_effect(along);
    const std::vector<std::size_t> steps = spread_out(effect.size(), kMostPointsOnACurve);
    Curves& panel = panels.emplace_back(
        Curves{means.layout().step_axis(along, steps, false), {.low = 0}, {Series{}}});
    for (const std::size_t step : steps) {
      lacks_a_step |= std::isnan(effect[step]);
      panel.series[0].points.push_back(
          point_of({.mean = effect[step], .trials = means.fewest_trials()}, metric.is_yes_no()));
    }
  }
  std::string caption = "Each point is the average over all the values of the other parameters.";
  if (means.has_gaps()) {
    caption +=
        " So that skipped cells do not tilt a curve, it uses only the settings of the others that "
        "ran all along it, if there are any.";
  }
  Chart chart = effects_chart(metric, std::move(panels), std::move(caption), style);
  chart.footnote = means.margin_note();
  if (lacks_a_step) add_key_to_gaps(means, chart);
  return chart;
}

}  // namespace

std::vector<std::string> mean_chart_names(std::size_t axes) {
  if (axes > 2) return {"small-multiples", kEffectsFigure};
  if (axes == 2) return {"heat-map", kOddsCard};
  if (axes == 1) return {"curve"};
  return {};
}

std::vector<Chart> mean_charts(const CellMeans& means, const Style& style) {
  const std::size_t axes = means.layout().axes().size();
  std::vector<Chart> charts;
  if (axes == 1) {
    charts.push_back(curve(means, style));
  } else if (axes == 2) {
    charts.push_back(
        maps_of(means, Planes(means, every_axis(means.layout())), kMostMapSteps, {0}, style));
    charts.push_back(odds_card(means, style));
  } else if (axes > 2) {
    charts.push_back(small_multiples(means, style));
    charts.push_back(average_effects(means, style));
  }
  const std::vector<std::string> names = mean_chart_names(axes);
  for (std::size_t i = 0; i < charts.size(); ++i) charts[i].name = names[i];
  return charts;
}

Chart odds_card(const CellMeans& means, const Style& style) {
  const model::Metric& metric = means.metric();
  Chart chart =
      cards_of(means, Planes(means, every_axis(means.layout())), means.margin_note(), style);
  const std::string average = metric.unit.empty() ? "average" : "average, in " + metric.unit;
  chart.name = kOddsCard;
  chart.title = "Odds card";
  chart.panels[0].title =
      style.label(metric) + ": " + (metric.is_yes_no() ? "chance in 100" : average);
  chart.caption = "Print it as it is: it needs no colour.";
  if (!means.summary().can_be_fair()) return chart;
  const bool has_fair = !std::get<Card>(chart.panels[0].drawing).squares.fair.empty();
  chart.footnote = spaced(
      {fmt::format("{} fair ({}).", has_fair ? "Filled cells are" : "No cell is", fair_range()),
       chart.footnote});
  return chart;
}

Chart crossed_curves(const CellMeans& means, const Style& style) {
  const SweepLayout& layout = means.layout();
  const SweepLayout::Axis& along = layout.axes().at(0);
  const SweepLayout::Axis& other = layout.axes().at(1);
  const bool is_whole_scale = spans_every_chance(means);
  const std::vector<std::size_t> steps = steps_on_the_line(means);
  Curves curves{layout.step_axis(along, steps), {}, {}, is_whole_scale ? kEvenChance : kNone};
  std::vector<Point> all;
  for (const std::size_t own : spread_out(other.steps.size(), kMostPanels)) {
    Series series{layout.step_text(other, own), {}, layout.setting(other, own)};
    for (const std::size_t step : steps)
      series.points.push_back(means.point(means.order()[step * along.stride + own]));
    all.insert(all.end(), series.points.begin(), series.points.end());
    curves.series.push_back(std::move(series));
  }
  curves.axis = is_whole_scale ? ValueAxis{"", true, 0, 1} : axis_for(means.metric(), all);
  curves.axis.heading = style.mean_heading(means.metric());
  const std::string thinned = thinning_note(curves.series.size(), other.steps.size());
  return {
      .name = "curves",
      .title = style.label(means.metric()) + ", by " + in_running_text(along.heading),
      .panels = {{std::move(curves)}},
      .caption = "There is a curve for each value of " + in_quotes(other.heading) + "." + thinned};
}

Chart fine_cards(const CellMeans& means, const Style& style) {
  const model::Metric& metric = means.metric();
  const Planes planes(means, every_axis(means.layout()), Planes::Digits::fine);
  Chart chart = cards_of(means, planes, planes.fine_margin_note(), style);
  chart.title = mean_heading(metric);
  return chart;
}

std::vector<std::size_t> steps_on_the_line(const CellMeans& means) {
  const SweepLayout::Axis& along = means.layout().axes()[0];
  const bool has_numbers = along.sort == SweepLayout::Axis::Sort::numbers;
  return spread_out(along.steps.size(), has_numbers ? kMostPointsOnACurve : kMostDrawnRows);
}

Panel line_panel(StepAxis steps, ValueAxis axis, std::vector<Point> points, double guide) {
  if (std::isnan(steps.steps.front().number))
    return {Intervals{std::move(steps), std::move(axis), std::move(points), {}, guide}};
  return {Curves{std::move(steps), std::move(axis), {{"", std::move(points)}}, guide}};
}

ValueAxis axis_for(const model::Metric& metric, const std::vector<Point>& points) {
  Extent extent;
  extent.add({0});
  extent.add(points);
  return extent.axis("", metric.is_yes_no());
}

void add_key_to_gaps(const CellMeans& means, Chart& chart) {
  if (means.has_gaps())
    chart.keys.push_back({Tone::skipped, means.are_all_gaps_skipped() ? "Skipped" : "No figure"});
}

std::string thinning_note(std::size_t shown, std::size_t count) {
  return shown < count ? fmt::format(" It shows {} of the {} values.", shown, grouped(count)) : "";
}

}  // namespace killdice::service
