#include "service/commands/sweep/summary.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

#include "analysis/verdict.hpp"
#include "model/wording.hpp"
#include "service/commands/sweep/fairness.hpp"
#include "service/wording/numbers.hpp"
#include "service/wording/terms.hpp"

namespace killdice::service {
namespace {

constexpr double kNoMean = std::numeric_limits<double>::quiet_NaN();
/// With more axes than this, naming the cells at the ends of the range would swamp the sentence.
constexpr std::size_t kMostNamedAxes = 2;

const char* how_often(const model::Metric& metric) {
  return metric.is_yes_no() ? "of the time" : "on average";
}

double swing_of(const std::vector<double>& effect) {
  double lowest = kNoMean;
  double highest = kNoMean;
  for (const double mean : effect) {
    lowest = std::fmin(lowest, mean);
    highest = std::fmax(highest, mean);
  }
  return highest - lowest;
}

}  // namespace

UsualSpan usual_span(const model::Outcome& outcome, std::size_t metric) {
  constexpr int kLowPercent = 5;
  constexpr int kHighPercent = 95;
  return {analysis::percentile(outcome, metric, kLowPercent),
          analysis::percentile(outcome, metric, kHighPercent)};
}

std::string UsualSpan::text() const {
  return low == high ? std::to_string(low) : fmt::format("{} to {}", low, high);
}

std::string run_sentence(const model::Metric& metric, const analysis::Estimate& estimate,
                         const UsualSpan& span) {
  const std::string figure = plain_figure_of(estimate, metric.is_yes_no()).text();
  if (!estimate.interval) {
    return fmt::format("{}: {} in the one trial.", metric.label,
                       spaced({span.text(), metric.unit}));
  }
  const std::string mean = fmt::format("{}: {} {}", metric.label, figure, how_often(metric));
  if (metric.is_yes_no()) return mean + ".";
  return fmt::format("{}, and {} at least nine times in ten.", mean,
                     spaced({span.text(), metric.unit}));
}

std::string given_sentence(const std::string& test, const std::string& sentence) {
  if (sentence.empty())
    return fmt::format("No trial fits {}, so there are no figures.", in_quotes(test));
  return fmt::format("Only the trials that fit {} are counted. {}", in_quotes(test), sentence);
}

SweepSummary::SweepSummary(const analysis::Grid& grid, model::Metric metric, bool may_be_fair,
                           const Style& style)
    : layout_(grid, style), metric_(std::move(metric)), can_be_fair_(may_be_fair) {
  if (layout_.axes().size() > kMostNamedAxes) means_.assign(grid.size(), kNoMean);
}

void SweepSummary::add(std::size_t cell, const analysis::Estimate& estimate) {
  if (!means_.empty()) means_[layout_.position(cell)] = estimate.mean;
  if (ran_ == 0 || estimate.mean < lowest_.estimate.mean) lowest_ = {cell, estimate};
  if (ran_ == 0 || estimate.mean > highest_.estimate.mean) highest_ = {cell, estimate};
  ++ran_;
  if (!estimate.interval) {
    widest_margin_.reset();
    return;
  }
  const analysis::Interval& interval = *estimate.interval;
  if (widest_margin_)
    widest_margin_ = std::max(*widest_margin_, interval.longer_arm(estimate.mean));
  if (is_fair(estimate.mean)) ++fair_;
  if (is_fair(interval.low) && is_fair(interval.high)) ++surely_fair_;
  if (is_fair(std::clamp(kEvenChance, interval.low, interval.high))) ++maybe_fair_;
}

// Skipped cells are not missing at random: one limit may skip all the high values of two axes. So a
// setting of the others counts only if it ran at every step that ran at all. If none did, every
// cell counts.
std::vector<double> SweepSummary::average_effect(const SweepLayout::Axis& axis) const {
  const std::size_t steps = axis.steps.size();
  const auto line_at = [&](std::size_t position) {
    return position - axis.step_at(position) * axis.stride;
  };
  std::vector<bool> step_ran(steps);
  for (std::size_t position = 0; position < means_.size(); ++position) {
    if (!std::isnan(means_[position])) step_ran[axis.step_at(position)] = true;
  }
  std::vector<bool> line_has_gap(means_.size());
  std::size_t whole_lines = means_.size() / steps;
  for (std::size_t position = 0; position < means_.size(); ++position) {
    if (!std::isnan(means_[position]) || !step_ran[axis.step_at(position)]) continue;
    if (!line_has_gap[line_at(position)]) --whole_lines;
    line_has_gap[line_at(position)] = true;
  }
  std::vector<double> sums(steps);
  std::vector<double> counts(steps);
  for (std::size_t position = 0; position < means_.size(); ++position) {
    if (std::isnan(means_[position])) continue;
    if (whole_lines > 0 && line_has_gap[line_at(position)]) continue;
    sums[axis.step_at(position)] += means_[position];
    ++counts[axis.step_at(position)];
  }
  for (std::size_t step = 0; step < steps; ++step) {
    sums[step] = step_ran[step] ? sums[step] / counts[step] : kNoMean;
  }
  return sums;
}

std::string SweepSummary::sentence() const {
  if (ran_ == 0) return {};
  const Figure low = plain_figure_of(lowest_.estimate, metric_.is_yes_no());
  if (low.value == plain_figure_of(highest_.estimate, metric_.is_yes_no()).value) {
    return fmt::format("{}: {} {}, in {} that ran.", metric_.label, low.text(), how_often(metric_),
                       ran_ > 1 ? "each of the " + grouped_count(ran_, "cell") : "the one cell");
  }
  return fmt::format(
      "{}: {}{}.{}", metric_.label, range_text(), fair_text(),
      widest_margin_ ? "" : " One trial a cell gives no margin, so it may all be luck.");
}

std::string SweepSummary::range_text() const {
  const std::string low = plain_figure_of(lowest_.estimate, metric_.is_yes_no()).text();
  const std::string high = plain_figure_of(highest_.estimate, metric_.is_yes_no()).text();
  if (layout_.axes().size() > kMostNamedAxes) {
    return fmt::format("from {} to {} {}{}", low, high, how_often(metric_), weightiest_text());
  }
  return fmt::format("from {} {} ({}) to {} ({})", low, how_often(metric_),
                     layout_.describe(lowest_.cell), high, layout_.describe(highest_.cell));
}

/// Cells share their dice, so an average of them may be as far out as one cell. A swing is a
/// difference of two averages, and any that comes within its margin of the widest is named too.
std::string SweepSummary::weightiest_text() const {
  if (!widest_margin_) return {};
  std::vector<double> swings;
  swings.reserve(layout_.axes().size());
  for (const SweepLayout::Axis& axis : layout_.axes())
    swings.push_back(swing_of(average_effect(axis)));
  const double least =
      *std::max_element(swings.begin(), swings.end()) - 2 * *widest_margin_ - analysis::kRounding;
  std::vector<std::string> headings;
  for (std::size_t axis = 0; axis < swings.size(); ++axis) {
    if (swings[axis] >= least) headings.push_back(in_running_text(layout_.axes()[axis].heading));
  }
  if (headings.size() > kMostNamedAxes) return {};
  return ", depending most on " + model::list_of(headings, "or");
}

std::string SweepSummary::fair_text() const {
  const bool crosses_even =
      lowest_.estimate.mean < kEvenChance && highest_.estimate.mean > kEvenChance;
  if (!can_be_fair_ || (fair_ == 0 && !crosses_even)) return {};
  const std::string doubt = surely_fair_ == maybe_fair_
                                ? ""
                                : fmt::format(" ({} to {}, allowing for the luck of the dice)",
                                              grouped(surely_fair_), grouped(maybe_fair_));
  return fmt::format("; {} of the {} {} fair, at {}{}", fair_ > 0 ? grouped(fair_) : "none",
                     grouped_count(ran_, "cell"), fair_ > 1 ? "are" : "is", fair_range(), doubt);
}

}  // namespace killdice::service
