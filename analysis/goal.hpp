#pragma once

#include <optional>

#include "analysis/statistics.hpp"
#include "model/question.hpp"

namespace killdice::analysis {

inline constexpr double kUsualTolerance = 0.02;

/// What a search aims for: an expectation, and the measure of how badly it is missed.
struct Goal : model::Expectation {
  /// The unit of a miss where the bounds have no width to give one.
  double tolerance = kUsualTolerance;
  /// If it was given as one figure, that figure. The bounds are a tolerance either side of it.
  std::optional<double> target{};

  static Goal near(model::Measure measure, double target, double tolerance = kUsualTolerance);

  void set_tolerance(double wanted);

  bool has_width() const;
  /// Whether the tolerance bears on its miss.
  bool needs_tolerance() const { return target || !has_width(); }
  /// What its gap is taken from: the middle, or its only end.
  double middle() const;
  /// What a miss of 1 more comes to: half the width, or else the tolerance.
  double unit() const;

  /// 1 at an edge. With a width it is 0 in the middle; without, it falls by 1 for each tolerance
  /// inside, down to 0. It is infinite for a figure that does not exist.
  double miss(double value) const;
  /// The least and the most for a value within these bounds.
  Interval miss(const Interval& value) const;
};

}  // namespace killdice::analysis
