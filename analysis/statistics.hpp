#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <limits>
#include <optional>
#include <vector>

#include "model/tally.hpp"

// From counts or exact odds to the figures that users read.
namespace killdice::analysis {

/// The share of intervals that miss the truth, for a lone 95% interval.
inline constexpr double kAlpha = 0.05;

struct Interval {
  double low = 0;
  double high = 0;

  /// How far the further end is from `figure`: the ± that goes with it.
  double longer_arm(double figure) const { return std::max(high - figure, figure - low); }
};

/// All that a metric can come to.
inline Interval span_of(model::Bounds bounds) {
  return {1.0 * bounds.least, 1.0 * bounds.greatest};
}

/// The mean of no trials at all.
inline constexpr double kNoFigure = std::numeric_limits<double>::quiet_NaN();

/// A metric's mean.
struct Estimate {
  double mean = 0;
  /// Of one trial; undefined when there was only one.
  std::optional<double> sd{};
  /// Wilson's for a yes/no metric, and of no width for exact odds. Undefined for a single trial of
  /// a metric that is not yes/no.
  std::optional<Interval> interval{};
  /// Empty for exact odds.
  std::optional<std::uint64_t> trials{};

  /// False if no trial fits the test that it is given.
  bool exists() const { return !std::isnan(mean); }
};

/// A value that occurred.
struct Frequency {
  int value = 0;
  /// Empty for exact odds.
  std::optional<std::uint64_t> count{};
  double probability = 0;
  double at_least = 0;
};

/// A normal variable is further than this from its mean with probability `alpha`.
double normal_critical(double alpha);

/// The same for Student's t.
double student_critical(double alpha, double degrees_of_freedom);

Interval wilson_interval(std::uint64_t successes, std::uint64_t trials, double alpha = kAlpha);

/// Of the metric at `index` in the outcome, over the trials in which it was counted. The interval
/// stays within the metric's bounds, and leaves room for what a count can reach but has not shown.
Estimate estimate(const model::Outcome& outcome, std::size_t index, const model::Metric& metric,
                  double alpha = kAlpha);

/// Newcombe's interval for b minus a, from the two sides' own. It stays honest near 0% and 100%.
std::optional<Interval> difference_interval(const Estimate& a, const Estimate& b);

/// Lowest value first.
std::vector<Frequency> frequencies(const model::Outcome& outcome, std::size_t metric);

/// The least value whose cumulative probability reaches `percent` in a hundred.
int percentile(const model::Outcome& outcome, std::size_t metric, int percent);

}  // namespace killdice::analysis
