#include <algorithm>
#include <cmath>
#include <numeric>

#include "service/commands/sweep/fairness.hpp"
#include "service/report/figure_names.hpp"
#include "service/report/saved_sweep.hpp"
#include "service/wording/numbers.hpp"
#include "service/wording/scale.hpp"

// A list of labels is one string, with a space after each, because there may be a million.
namespace killdice::service {
namespace {

using ShownAxis = SweepLayout::Axis;

constexpr const char* kSkippedLabel = "–";
constexpr std::size_t kMostChiefCounts = 2;
/// Down and across a map, and down and across a page of maps.
constexpr std::size_t kMostMapAxes = 4;

Json axis_json(const SweepLayout& layout, const ShownAxis& axis) {
  Json steps = Json::array();
  Json numbers;
  for (std::size_t step = 0; step < axis.steps.size(); ++step) {
    steps.push_back(layout.step_text(axis, step));
    if (axis.sort == ShownAxis::Sort::numbers) numbers.push_back(layout.step_number(axis, step));
  }
  return {{"heading", axis.heading},
          {"steps", std::move(steps)},
          {"numbers", std::move(numbers)},
          {"labelled", axis.sort == ShownAxis::Sort::labels}};
}

/// One margin for all the numbers of a figure; empty for exact odds.
std::string margin_note(const SavedSweep& sweep, bool yes_no, std::optional<double> margin) {
  if (!sweep.fewest_trials()) return {};
  if (!margin) return "One trial a cell gives no margin.";
  const Scale scale(yes_no, percent_decimals(sweep.fewest_trials()));
  return "The luck of the dice is " + scale.margin(*margin) + scale.unit() + " at most.";
}

/// That of any chance from the fewest trials. Wilson's arm is longest a little away from a half.
double widest_chance_margin(std::uint64_t trials) {
  constexpr std::uint64_t kTried = 100;
  double widest = 0;
  for (std::uint64_t part = 0; part <= kTried; ++part) {
    const std::uint64_t count = trials * part / kTried;
    const double chance = static_cast<double>(count) / static_cast<double>(trials);
    widest = std::max(widest, analysis::wilson_interval(count, trials).longer_arm(chance));
  }
  return widest;
}

/// The chances in a kind's own table, which is any file that not every sweep has.
std::string item_labels(const SavedJob& job, std::size_t cell) {
  std::string labels;
  for (const auto& [file, check] : job.manifest().at("files").items()) {
    if (file == "cells.csv" || file == "summary.csv" || file == "distributions.csv") continue;
    SavedTable table = job.table(file);
    while (table.next() && table.count("cell") == cell + 1) {
      labels += card_text(table.number("probability"), true) + " ";
    }
  }
  return labels;
}

/// The counts that matter most: those that the kind features, or else its first few.
std::vector<std::string> chief_counts(const SavedJob& job) {
  std::vector<std::string> counts;
  std::vector<std::string> featured;
  for (const model::Metric& metric : job.metrics()) {
    if (metric.featured) featured.push_back(metric.name);
    if (!metric.is_yes_no() && counts.size() < kMostChiefCounts) counts.push_back(metric.name);
  }
  return featured.empty() ? counts : featured;
}

/// Each ending's label in each cell, in the order of the cells.
Json ending_labels(const SavedJob& job) {
  Json all = Json::object();
  for (const model::Metric& metric : job.metrics()) {
    if (metric.type != model::MetricType::ending) continue;
    std::string labels;
    std::uint64_t next = 1;
    for (SavedTable cells = job.table("cells.csv"); cells.next(); ++next) {
      for (; next < cells.count("cell"); ++next)
        labels += std::string(kSkippedLabel) + " ";  // left out
      const std::optional<double> chance = cells.figure(metric.name);
      labels += (chance ? card_text(*chance, true) : kSkippedLabel) + " ";
    }
    all[metric.name] = labels;
  }
  return all;
}

void add_line(const SavedJob& job, const SavedSweep& sweep, Json& drawing) {
  // A yes/no metric has no shape to show, so counts stand in for it.
  drawing["shifting"] =
      job.metric().is_yes_no() ? chief_counts(job) : std::vector{job.metric().name};
  drawing["endings"] = ending_labels(job);
  if (sweep.layout().axes()[0].sort == ShownAxis::Sort::numbers) return;
  for (const std::size_t cell : sweep.order()) drawing["rows"].push_back(sweep.figure_text(cell));
}

/// The axes: down and across each map, then those of the panels, then those that are averaged.
std::vector<std::size_t> map_roles(const std::vector<ShownAxis>& axes) {
  std::vector<std::size_t> roles(axes.size());
  std::iota(roles.begin(), roles.end(), 0);
  if (axes.size() == 2) return roles;
  std::stable_sort(roles.begin(), roles.end(), [&](std::size_t a, std::size_t b) {
    return axes[a].steps.size() > axes[b].steps.size();
  });
  std::swap(roles[0], roles[1]);
  return roles;
}

void add_maps(const SavedJob& job, const SavedSweep& sweep, Json& drawing) {
  const std::vector<ShownAxis>& axes = sweep.layout().axes();
  const std::vector<std::size_t> roles = map_roles(axes);
  const std::size_t mapped = std::min(roles.size(), kMostMapAxes);
  std::size_t squares = 1;
  for (std::size_t role = 0; role < mapped; ++role) squares *= axes[roles[role]].steps.size();
  std::vector<double> sums(squares);
  std::vector<double> counts(squares);
  bool all_whole = !job.metric().is_yes_no() && mapped == roles.size();
  for (std::size_t position = 0; position < sweep.order().size(); ++position) {
    const auto& found = sweep.estimate(sweep.order()[position]);
    if (!found) continue;
    std::size_t square = 0;
    for (std::size_t role = 0; role < mapped; ++role) {
      const ShownAxis& axis = axes[roles[role]];
      square = square * axis.steps.size() + axis.step_at(position);
    }
    sums[square] += found->mean;
    ++counts[square];
    all_whole = all_whole && is_whole(*found);
  }
  const bool yes_no = job.metric().is_yes_no();
  std::string labels;
  std::vector<std::size_t> fair;
  for (std::size_t square = 0; square < squares; ++square) {
    const double mean = counts[square] > 0 ? sums[square] / counts[square] : 0;
    const std::string label = all_whole ? decimal_text(mean, 0) : card_text(mean, yes_no);
    labels += (counts[square] > 0 ? label : kSkippedLabel) + " ";
    if (sweep.summary().can_be_fair() && is_fair(mean)) fair.push_back(square);
  }
  drawing["map"] = {{"roles", roles},
                    {"labels", labels},
                    {"fair", fair},
                    {"fair_range", sweep.summary().can_be_fair() ? fair_range() : ""}};
  if (axes.size() == 2) return;
  for (const ShownAxis& axis : axes)
    drawing["effects"].push_back(sweep.summary().average_effect(axis));
}

}  // namespace

Json sweep_drawing(const SavedJob& job, const SavedSweep& sweep) {
  const SweepLayout& layout = sweep.layout();
  const std::size_t first = sweep.first_that_ran();
  Json drawing = {
      {"axes", Json::array()},
      {"ranks", Json::array()},
      {"counts", chief_counts(job)},
      {"margin", margin_note(sweep, job.metric().is_yes_no(), sweep.summary().widest_margin())},
      {"chance_margin",
       margin_note(sweep, true, widest_chance_margin(sweep.fewest_trials().value_or(1)))},
      {"first",
       {{"cell", first + 1},
        {"words", layout.describe(first)},
        {"items", item_labels(job, first)}}}};
  for (const model::Metric& metric : job.metrics())
    drawing["files"][metric.name] = file_name_of(metric.name);
  for (const ShownAxis& axis : layout.axes()) drawing["axes"].push_back(axis_json(layout, axis));
  for (std::size_t source = 0; source < sweep.grid().axes().size(); ++source) {
    if (layout.ranks(source).size() > 1) drawing["ranks"].push_back(layout.ranks(source));
  }
  if (layout.axes().size() == 1) add_line(job, sweep, drawing);
  if (layout.axes().size() > 1) add_maps(job, sweep, drawing);
  return drawing;
}

}  // namespace killdice::service
