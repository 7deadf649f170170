#pragma once

#include <cstdint>

#include "analysis/statistics.hpp"
#include "run/task.hpp"

namespace killdice::analysis {

inline constexpr std::uint64_t kDefaultTrialCap = 10'000'000'000;

/// Play until the 95% interval of a metric is within `half_width` of its mean, or up to the cap.
struct Precision {
  /// The metric's index in a tally, and its declaration.
  std::size_t index = 0;
  model::Metric metric{};
  double half_width = 0;
  std::uint64_t cap = kDefaultTrialCap;
  /// Lower for an interval that must hold jointly with others.
  double alpha = kAlpha;

  bool reached(const model::Outcome& outcome) const;
  /// A guess at the trials that it takes, from those so far.
  double likely_goal(const model::Tally& tally) const;
};

/// Sets the task's goals to 4096, 8192, 16384, ... trials and the cap, which these share, until all
/// are reached. Looking more often than that would stop on lucky streaks, and the intervals would
/// cover the truth too seldom.
void govern(runner::Task& task, const std::vector<Precision>& wanted);

}  // namespace killdice::analysis
