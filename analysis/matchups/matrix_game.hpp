#pragma once

#include <cstddef>
#include <vector>

// Two-player zero-sum games, solved as linear programs by the simplex method (Dantzig, 1951).
namespace killdice::analysis {

/// One player picks a row and wants the payoff high. The other picks a column and wants it low.
struct MatrixGame {
  std::size_t rows = 0;
  std::size_t columns = 0;
  /// Row after row.
  std::vector<double> payoffs{};

  double at(std::size_t row, std::size_t column) const { return payoffs[row * columns + column]; }
  /// The least that this mix of rows gets, and the most that this mix of columns gives away.
  double floor_of(const std::vector<double>& row_shares) const;
  double ceiling_of(const std::vector<double>& column_shares) const;
};

/// Mixes from which neither player gains by departing.
struct Equilibrium {
  std::vector<double> rows;
  std::vector<double> columns;
  double value = 0;
};

/// If there are several, it gives one with few rows and columns in it.
Equilibrium solve(const MatrixGame& game);

}  // namespace killdice::analysis
