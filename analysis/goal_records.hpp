#pragma once

#include <optional>
#include <vector>

#include "analysis/balance.hpp"
#include "analysis/elimination.hpp"
#include "analysis/variants.hpp"

namespace killdice::analysis {

/// What a search knows so far of each cell's goals, from all its rounds together.
class GoalRecords {
 public:
  /// The arguments must outlive it.
  GoalRecords(const BalanceQuestion& question, const Variants& variants, std::size_t cells);

  void add(std::size_t cell, std::size_t variant, const model::Outcome& outcome);
  bool has(std::size_t cell, std::size_t variant) const;
  /// Whether each goal has been played, by one of its own plans at least.
  bool is_whole(std::size_t cell) const;
  /// Those of any one of the cell's variants.
  std::uint64_t trials(std::size_t cell) const;
  /// Whether each goal is known to so many times the precision that a finalist gets.
  bool is_known(std::size_t cell, double coarseness) const;

  /// These are for a whole cell. A candidate for each of a goal's own plans and replies, whose
  /// `cell` is the reading.
  std::vector<Candidate> readings_of(std::size_t cell, std::size_t goal) const;
  Candidate best_reading(std::size_t cell, std::size_t goal) const {
    return best_play(readings_of(cell, goal));
  }
  Estimate estimate_of(std::size_t cell, std::size_t reading) const;
  /// Brings its mean, bounds and misses up to date.
  void score(Candidate& candidate) const;

  const model::Metric& metric(std::size_t goal) const { return metrics_[goal]; }

 private:
  std::size_t place(std::size_t cell, std::size_t reading) const {
    return cell * variants_.readings.size() + reading;
  }

  const BalanceQuestion& question_;
  const Variants& variants_;
  std::vector<model::Metric> metrics_;
  /// For each cell and reading, an outcome with that metric alone; empty if it was not played.
  std::vector<std::optional<model::Outcome>> outcomes_;
};

}  // namespace killdice::analysis
