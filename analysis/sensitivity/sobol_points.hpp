#pragma once

#include "analysis/sensitivity/survey.hpp"

// Sobol indices from a sample, in the design of Saltelli and others (2010). The total index is by
// Jansen's (1999) estimator, and the first-order index is the variance of the main effects.
namespace killdice::analysis {

/// A point of the unit cube, each coordinate in 2^-32s.
using UnitPoint = std::vector<std::uint32_t>;

/// The first points of Sobol's sequence, from the origin, under Owen's nested scrambling. Each is
/// uniform over the cube, and together they are as even as the sequence is. Replicates are
/// independent.
std::vector<UnitPoint> scrambled_sobol(std::size_t points, std::size_t dimensions,
                                       std::uint64_t seed, std::uint32_t replicate);

/// Saltelli's design. A point gives two unrelated combinations, A and B, and for each axis the
/// combination that is A but for having B's value on that axis. They all share their dice, so an
/// axis with no effect leaves no trace at all. Each is played in two independent parts, and a
/// square is taken as the product of one part with the other, which takes out the noise.
class SobolPoints : public Sampling {
 public:
  /// The grid must outlive it. `points` is for each replicate; empty chooses. Throws InputError
  /// for an axis with more steps than so many points can cover.
  SobolPoints(const Grid& grid, std::uint64_t seed, std::optional<std::size_t> points);

  std::size_t size() const override { return cells_.size(); }
  std::uint64_t cell(std::size_t index) const override { return cells_[index].cell; }
  std::size_t independent_samples() const override { return points_.size(); }
  std::size_t parts() const override { return 2; }
  std::uint32_t stage(std::size_t index, std::size_t part) const override {
    return 1 + cells_[index].point * parts() + part;
  }
  std::vector<View> views(const std::vector<double>& means) const override {
    return views(means, 0.5);
  }
  /// For parts of unequal weight.
  std::vector<View> views(const std::vector<double>& means, double first_share) const;

 private:
  struct Cell {
    std::uint64_t cell;
    std::size_t point;
  };

  /// Indices in `cells_`. Combinations of one point that are the same have the same index.
  struct Point {
    std::size_t replicate;
    std::size_t a;
    std::size_t b;
    std::vector<std::size_t> swapped;
  };

  void add_point(std::size_t replicate, const std::vector<std::uint32_t>& coordinates);
  View view_without(std::size_t replicate, const std::vector<double>& means,
                    double first_share) const;

  const Grid& grid_;
  std::vector<Cell> cells_;
  std::vector<Point> points_;
};

}  // namespace killdice::analysis
