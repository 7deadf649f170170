#pragma once

#include <vector>

#include "analysis/matchups/question.hpp"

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

}  // namespace killdice::analysis
