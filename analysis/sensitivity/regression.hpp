#pragma once

#include <cstddef>
#include <vector>

// Least squares, and logistic regression by Newton's method (iteratively reweighted least squares).
namespace killdice::analysis {

/// One entry of a sparse row.
struct Term {
  std::size_t column = 0;
  double value = 0;
};

/// A linear model of means: each is the sum of its row's terms, times their columns' coefficients,
/// or the probability that has that sum as its log-odds.
struct Regression {
  bool log_odds = false;
  /// Each in the order of its columns.
  std::vector<std::vector<Term>> rows{};
  std::vector<double> means{};

  /// Least squares, or a logistic regression, in which probabilities of 0 and 1 need no special
  /// care and count for as little as they say. `start` has a guess for each column.
  std::vector<double> fit(const std::vector<double>& start) const;

  double worst_miss(const std::vector<double>& coefficients) const;
};

}  // namespace killdice::analysis
