#include "analysis/matchups/matrix_game.hpp"

#include <Eigen/Core>
#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>
#include <numeric>
#include <optional>
#include <stdexcept>
#include <utility>

// With the payoffs B scaled to lie from 1 to 2, the column player's problem is
//
//     maximise sum(q)  subject to  B q <= 1  and  q >= 0.
//
// Her shares are q / sum(q), and the row player's come from the dual in the same way.
namespace killdice::analysis {
namespace {

using Eigen::Index;

/// An entry of the tableau smaller than this may be rounding alone.
constexpr double kTiny = 1e-10;
/// Ties abound in these games, and can make the method go round in a circle. Each bound is raised
/// by up to this much, and no two alike, which breaks them.
constexpr double kNudge = 1e-8;
constexpr Index kMostPivotsAChoice = 200;

/// Tucker's condensed tableau. After the game's columns come the nudged bounds and the true ones,
/// and after its rows comes the objective.
class Tableau {
 public:
  explicit Tableau(const MatrixGame& game)
      : rows_(static_cast<Index>(game.rows)),
        columns_(static_cast<Index>(game.columns)),
        entries_(Eigen::MatrixXd::Zero(rows_ + 1, columns_ + 2)),
        names_(rows_ + columns_) {
    const auto [lowest, highest] = std::minmax_element(game.payoffs.begin(), game.payoffs.end());
    const double span = *highest > *lowest ? *highest - *lowest : 1;
    for (Index row = 0; row < rows_; ++row) {
      for (Index column = 0; column < columns_; ++column) {
        entries_(row, column) = 1 + (game.at(row, column) - *lowest) / span;
      }
      entries_(row, columns_) =
          1 + kNudge * std::fmod(static_cast<double>(row) * std::numbers::phi, 1);
      entries_(row, columns_ + 1) = 1;
    }
    entries_.row(rows_).head(columns_).setConstant(-1);
    std::iota(names_.begin(), names_.end(), 0);
  }

  void optimise() {
    for (Index pivots = 0; pivots < kMostPivotsAChoice * (rows_ + columns_); ++pivots) {
      const std::optional<Index> column = entering();
      if (!column) return;
      pivot(leaving(*column), *column);
    }
    throw std::logic_error("the simplex method did not come to an end");
  }

  std::vector<double> row_shares() const {
    std::vector<double> shares(rows_);
    for (Index column = 0; column < columns_; ++column) {
      if (names_[column] >= columns_) shares[names_[column] - columns_] = entries_(rows_, column);
    }
    return normalised(std::move(shares));
  }

  std::vector<double> column_shares(bool nudged) const {
    std::vector<double> shares(columns_);
    for (Index row = 0; row < rows_; ++row) {
      const Index name = names_[columns_ + row];
      if (name < columns_) shares[name] = entries_(row, nudged ? columns_ : columns_ + 1);
    }
    return normalised(std::move(shares));
  }

 private:
  static std::vector<double> normalised(std::vector<double> shares) {
    for (double& share : shares) share = share > kTiny ? share : 0;
    const double sum = std::accumulate(shares.begin(), shares.end(), 0.0);
    for (double& share : shares) share /= sum;
    return shares;
  }

  /// The steepest edge: the column that gains most for the length of its step.
  std::optional<Index> entering() const {
    std::optional<Index> best;
    double steepest = 0;
    for (Index column = 0; column < columns_; ++column) {
      const double gain = -entries_(rows_, column);
      if (gain <= kTiny) continue;
      // Summed in order, so that every instruction set takes the same path.
      double length = 1;
      for (Index row = 0; row < rows_; ++row)
        length += entries_(row, column) * entries_(row, column);
      if (gain * gain / length <= steepest) continue;
      steepest = gain * gain / length;
      best = column;
    }
    return best;
  }

  /// Harris's ratio test: of the rows that all but tie for the shortest step, that with the largest
  /// pivot, since a small one would magnify the rounding.
  Index leaving(Index column) const {
    double longest = std::numeric_limits<double>::infinity();
    for (Index row = 0; row < rows_; ++row) {
      const double entry = entries_(row, column);
      if (entry > kTiny)
        longest = std::min(longest, (std::max(0.0, entries_(row, columns_)) + kTiny) / entry);
    }
    std::optional<Index> best;
    for (Index row = 0; row < rows_; ++row) {
      const double entry = entries_(row, column);
      if (entry <= kTiny || entries_(row, columns_) / entry > longest) continue;
      if (!best || entry > entries_(*best, column)) best = row;
    }
    if (!best) throw std::logic_error("a game's linear program has no bound");
    return *best;
  }

  void pivot(Index row, Index column) {
    const double centre = entries_(row, column);
    const Eigen::VectorXd down = entries_.col(column);
    const Eigen::RowVectorXd across = entries_.row(row) / centre;
    entries_.noalias() -= down * across;
    entries_.row(row) = across;
    entries_.col(column) = -down / centre;
    entries_(row, column) = 1 / centre;
    std::swap(names_[column], names_[columns_ + row]);
  }

  Index rows_;
  Index columns_;
  Eigen::MatrixXd entries_;
  /// The variable at each column and then at each row: one of the game's columns, or past those the
  /// slack of one of its rows.
  std::vector<Index> names_;
};

}  // namespace

double MatrixGame::floor_of(const std::vector<double>& row_shares) const {
  std::vector<double> sums(columns);
  for (std::size_t i = 0; i < payoffs.size(); ++i)
    sums[i % columns] += row_shares[i / columns] * payoffs[i];
  return *std::min_element(sums.begin(), sums.end());
}

double MatrixGame::ceiling_of(const std::vector<double>& column_shares) const {
  std::vector<double> sums(rows);
  for (std::size_t i = 0; i < payoffs.size(); ++i)
    sums[i / columns] += column_shares[i % columns] * payoffs[i];
  return *std::max_element(sums.begin(), sums.end());
}

Equilibrium solve(const MatrixGame& game) {
  Tableau tableau(game);
  tableau.optimise();
  Equilibrium found{tableau.row_shares(), tableau.column_shares(false)};
  // Taking the nudges off is nearly always for the better.
  const std::vector<double> nudged = tableau.column_shares(true);
  if (game.ceiling_of(nudged) + kTiny < game.ceiling_of(found.columns)) found.columns = nudged;
  found.value = (game.floor_of(found.rows) + game.ceiling_of(found.columns)) / 2;
  return found;
}

}  // namespace killdice::analysis
