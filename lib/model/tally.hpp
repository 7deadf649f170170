#pragma once

#include <cstdint>
#include <span>
#include <variant>
#include <vector>

#include "model/battle_log.hpp"
#include "model/histogram.hpp"
#include "model/metric.hpp"

namespace killdice::model {

/// What a run of trials came to. Tallies are integers and add, so the order in which blocks are
/// played, and where, cannot change a result.
struct Tally {
  std::uint64_t trials = 0;
  /// One for each metric of the kind, in order, and then one for each expression. A metric that was
  /// counted in no trial has an empty one. Under a given test, all but that test's own hold only
  /// the trials that fit, and so do `items`.
  std::vector<Histogram> histograms;
  /// For each item of the kind's `ItemTable`, the trials in which the table's event befell it.
  std::vector<std::uint64_t> items;
  /// Of the trials that fit, too.
  BattleLog log{};

  /// Notes that a metric had this value in `count` more trials.
  void add(std::size_t metric, int value, std::uint64_t count = 1) {
    histograms[metric].add(value, count);
  }

  /// Counts one whole trial, given its value of each metric.
  void add_trial(std::span<const int> values);

  /// Tells each histogram in turn its own.
  void set_reach(std::span<const Reach> each);

  Tally& operator+=(const Tally& other);
  bool operator==(const Tally&) const = default;
};

/// The exact engine's answer: probabilities, laid out as a tally's counts are.
struct Odds {
  std::vector<Probabilities> distributions;
  std::vector<double> items;
  /// A side that was to play its best had to learn, since something that matters is hidden.
  bool is_of_learned_play = false;

  bool operator==(const Odds&) const = default;
};

/// What any engine says of one scenario.
using Outcome = std::variant<Tally, Odds>;

/// Calls `use` with an outcome's histograms, of counts or of probabilities.
template <class AnyOutcome, class Use>
decltype(auto) with_histograms(AnyOutcome& outcome, const Use& use) {
  if (auto* tally = std::get_if<Tally>(&outcome)) return use(tally->histograms);
  return use(std::get<Odds>(outcome).distributions);
}

bool was_counted(const Outcome& outcome, std::size_t metric);

/// Throws std::logic_error if an engine has given a metric a value outside its declared bounds.
void check_bounds(const Tally& tally, std::span<const Metric> metrics);
void check_bounds(const Odds& odds, std::span<const Metric> metrics);

}  // namespace killdice::model
