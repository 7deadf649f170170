#pragma once

#include <array>
#include <vector>

#include "analysis/effort.hpp"
#include "analysis/grid.hpp"
#include "analysis/sides.hpp"

namespace killdice::analysis {

inline constexpr std::size_t kMostChoices = 1000;

struct MatchupsQuestion {
  model::Settings settings;
  /// For each side: every combination of these is one of its choices.
  std::array<std::vector<model::Axis>, 2> axes;
  model::Measure measure{};
  /// Tests that a choice must pass. Each is about one side at most.
  model::Expressions only{};
  /// For each pair of choices, and for each choice against the other side's mix.
  Effort effort{};
};

/// What each side can choose: the combinations that pass the tests, and whose values fit together.
class Choices {
 public:
  /// Throws InputError if a side has none or too many, or if what one side may choose depends on
  /// the other's choice. No trial is played.
  explicit Choices(const MatchupsQuestion& question);

  std::size_t count(std::size_t side) const { return cells_[side].size(); }
  std::size_t pairs() const { return count(kOurs) * count(kTheirs); }
  /// Pairs are numbered with their choice varying fastest.
  std::size_t pair(std::size_t side, std::size_t own, std::size_t other) const {
    return side == kOurs ? own * count(kTheirs) + other : other * count(kTheirs) + own;
  }

  const Grid& grid(std::size_t side) const { return grids_[side]; }
  std::vector<model::Value> values(std::size_t side, std::size_t choice) const {
    return grids_[side].values(cells_[side][choice]);
  }
  model::Settings settings(std::size_t pair) const;
  /// "red = pikes against blue = levy".
  std::string describe(std::size_t pair) const;

  /// The combinations that were left out because they fit with nothing, and the first one's reason.
  std::size_t skipped() const { return skipped_; }
  const model::Problem& first_skip() const { return first_skip_; }

 private:
  void drop_misfits();

  std::array<Grid, 2> grids_;
  std::array<std::vector<std::size_t>, 2> cells_;
  std::size_t skipped_ = 0;
  model::Problem first_skip_;
};

}  // namespace killdice::analysis
