#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "analysis/executor.hpp"
#include "analysis/grid.hpp"
#include "analysis/precision.hpp"
#include "analysis/statistics.hpp"

namespace killdice::analysis {

/// The `index`th, from 1, of `count` pieces of a sweep.
struct Shard {
  std::uint64_t index = 1;
  std::uint64_t count = 1;

  bool operator==(const Shard&) const = default;
};

/// Every cell of a grid, each played alike. A run is a sweep of one cell.
struct SweepQuestion {
  Grid grid;
  model::Measure measure{};
  /// A cell's trials, or their cap when there is a precision. Empty for the exact engine.
  std::optional<std::uint64_t> trials{};
  std::optional<double> half_width{};

  const model::Kind& kind() const { return grid.base().kind(); }
  /// The test that all figures are given, or null.
  const model::Expression* given() const { return model::given_in(measure.expressions); }
  /// The metrics of the results: the kind's, and then the expressions.
  std::vector<model::Metric> metrics() const;
  /// The index in `metrics` of the measure.
  std::size_t interest() const { return measure.metric; }

  std::optional<Precision> precision() const;
  /// The whole of a cell, counted from 0.
  runner::Task task(std::size_t cell) const;
};

/// A finished cell, with the figures that every output needs.
struct SweptCell {
  /// From 0.
  std::size_t cell = 0;
  /// Its outcome has the question's `metrics`, and only the trials that fit any given test.
  runner::CellResult result{};
  /// One for each of those; none if the cell was skipped, or if no trial fits.
  std::vector<Estimate> estimates{};
  /// All its trials; empty for exact odds.
  std::optional<std::uint64_t> played{};
  /// The share of them that fit the given test, if there is one.
  std::optional<Estimate> given{};
  /// The cap on trials came before the precision.
  bool short_of_precision = false;

  bool ran() const { return result.outcome.has_value(); }
  bool has_figures() const { return !estimates.empty(); }
  /// These are for a cell that has figures.
  const model::Outcome& outcome() const;
  std::optional<std::uint64_t> trials() const { return estimates.front().trials; }
  /// The chance of each item of the kind's item table, with its count if there were trials.
  std::vector<Frequency> items() const;
};

/// The first cell that can be played. Throws InputError, with the first cell's reason, if there is
/// none, and Stopped if the search is cut short.
model::Scenario first_playable(const SweepQuestion& question, const runner::Method& method,
                               const std::stop_token& stop);

/// Plays the sweep, or one piece of it, and hands over each cell in order. Memory grows by eight
/// bytes a cell. Returns the varied parameters that changed nothing, as indices in the kind's list;
/// a piece has seen too little to tell, and returns none.
std::vector<std::size_t> sweep(const SweepQuestion& question, std::optional<Shard> shard,
                               Executor& executor, const std::function<void(SweptCell)>& take);

}  // namespace killdice::analysis
