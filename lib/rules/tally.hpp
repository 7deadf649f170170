#pragma once

#include <cstdint>
#include <span>
#include <variant>
#include <vector>

#include "dice/distributions.hpp"
#include "rules/metric.hpp"

namespace killdice::rules {

/// The trials in which a metric had each value, from 0 up to the highest that occurred.
using Histogram = std::vector<std::uint64_t>;

/// What a run of trials came to. Tallies are integers and add, so the order in which blocks are
/// played, and where, cannot change a result.
struct Tally {
  std::uint64_t trials = 0;
  /// One for each metric of the kind, in order, and then one for each test.
  std::vector<Histogram> histograms;
  /// For a kind that places men, the trials in which each was killed.
  std::vector<std::uint64_t> men;

  /// Notes that a metric had this value in `count` more trials.
  void add(std::size_t metric, std::size_t value, std::uint64_t count = 1) {
    if (count == 0) return;
    Histogram& histogram = histograms[metric];
    if (histogram.size() <= value) histogram.resize(value + 1);
    histogram[value] += count;
  }

  /// Counts one whole trial, given its value of each metric.
  void add_trial(std::span<const int> values, const Tests& tests);

  Tally& operator+=(const Tally& other);
  bool operator==(const Tally&) const = default;
};

/// The exact engine's answer: probabilities, laid out as a tally's counts are.
struct Odds {
  std::vector<dice::Distribution> distributions;
  std::vector<double> men;

  bool operator==(const Odds&) const = default;
};

/// What any engine says of one scenario.
using Outcome = std::variant<Tally, Odds>;

}  // namespace killdice::rules
