#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "analysis/goal.hpp"
#include "analysis/statistics.hpp"

// Successive elimination (Even-Dar, Mannor and Mansour, 2006), for the best few of many settings:
// from confidence bounds on each cell's mean to the cells that are still worth playing. A setting
// is dropped when its least possible miss is more than the greatest possible miss of `winners`
// others. It throws no dice.
namespace killdice::analysis {

/// A cell that has not been eliminated.
struct Candidate {
  std::size_t setting = 0;
  /// The maximising player's choice. A setting and a plan have a candidate for each reply.
  std::size_t plan = 0;
  /// The caller's own number for it.
  std::size_t cell = 0;
  /// Of the first goal's metric, by which plans are chosen.
  double mean = 0;
  /// Wide enough that the true mean is hardly ever outside.
  Interval bounds{};
  /// The worst miss of all the goals, by their means; and bounds on the worst of all but the first.
  double miss = 0;
  Interval other_misses{};
};

/// Of one setting's candidates, in order of plan: the one that best play comes to by their means,
/// with bounds on the value of best play itself.
Candidate best_play(std::span<const Candidate> setting);

/// Bounds on the value of best play, once fresh trials of the chosen cell have given it new bounds.
/// They are wider than those where a rival plan or reply was never told from it.
Interval best_play_given(std::vector<Candidate> setting, std::size_t chosen_cell, Interval fresh);

/// A setting's value is the highest, over plans, of the lowest, over replies, of the mean. The
/// search is for the `winners` settings whose worst miss is least.
class Elimination {
 public:
  /// `candidates` are in order of setting and then plan. The goal must outlive this.
  Elimination(std::vector<Candidate> candidates, const Goal& first, std::size_t winners);

  /// The caller updates their means and bounds between calls of `drop_hopeless`.
  std::vector<Candidate>& candidates() { return candidates_; }

  /// How many are left.
  std::size_t settings() const;

  /// Drops each reply, plan and setting that is beaten for sure. Returns the indices in
  /// `candidates` of those whose fate more trials could still change.
  std::vector<std::size_t> drop_hopeless();

  /// The candidates that are left of one setting.
  std::vector<Candidate> choices_of(std::size_t setting) const;

  /// The settings that are left and whose bounds allow every goal to be met.
  std::vector<std::size_t> hopeful_settings() const;

  /// Going by the means: the chosen plan and reply of each winning setting, the best first.
  std::vector<Candidate> leaders() const;

 private:
  std::vector<Candidate> candidates_;
  const Goal& first_;
  std::size_t winners_;
};

}  // namespace killdice::analysis
