#pragma once

#include <vector>

#include "analysis/matchups/matchups.hpp"

// What is sure about a game of choices, when its payoffs are known only to within intervals.
namespace killdice::analysis {

/// The pairs of a game of choices as either side sees them, so that higher is better for both.
class Payoffs {
 public:
  /// `joint` has intervals that hold for all the pairs at once. The first two must outlive this.
  Payoffs(const Choices& choices, const std::vector<Estimate>& pairs, std::vector<Interval> joint);

  std::size_t count(std::size_t side) const { return choices_.count(side); }
  double mean(std::size_t side, std::size_t own, std::size_t other) const;
  Interval bounds(std::size_t side, std::size_t own, std::size_t other) const;
  /// The least by which `rival` may do better than `own` against `other`.
  double least_lead(std::size_t side, std::size_t rival, std::size_t own, std::size_t other) const;
  /// The lowest mean of a choice, against any of the other side's.
  double worst_mean(std::size_t side, std::size_t own) const;

  /// Figures that are this near differ by the rounding of arithmetic alone.
  double rounding() const { return rounding_; }
  /// Whether no interval has any width.
  bool is_certain() const;
  /// Whether it is sure that no one choice of each side would do.
  bool surely_has_no_saddle() const;

 private:
  const Choices& choices_;
  const std::vector<Estimate>& pairs_;
  std::vector<Interval> joint_;
  double rounding_ = 0;
};

/// A result for each of a side's choices, which says only whether one other choice dominates it.
std::vector<ChoiceResult> dominated_choices(const Payoffs& payoffs, std::size_t side);

/// Marks also those with no share that some mix of the others surely beats against everything.
void mark_dominated_by_mixes(const Payoffs& payoffs, std::size_t side,
                             std::vector<ChoiceResult>& choices);

/// Sets the advice of every choice, once its share, estimate and dominance are known.
void advise(const Payoffs& payoffs, Matchups& found);

}  // namespace killdice::analysis
