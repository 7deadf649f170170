#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "analysis/effort.hpp"
#include "analysis/sides.hpp"

namespace killdice::analysis {

inline constexpr std::size_t kMostUnits = 100;

/// So many of one unit on each side. Units go by their place among our word's choices.
struct Armies {
  std::array<std::size_t, 2> units{};
  std::array<int, 2> counts{};

  /// The same two armies, each on the other side.
  Armies swapped() const { return {{units[1], units[0]}, {counts[1], counts[0]}}; }

  bool operator<(const Armies& other) const {
    return std::pair(units, counts) < std::pair(other.units, other.counts);
  }
};

struct PriceQuestion {
  /// A word parameter that names a unit, and a whole-number parameter that counts them.
  struct Side {
    std::size_t unit = 0;
    std::size_t count = 0;
  };

  model::Settings settings;
  std::array<Side, 2> sides;
  /// The unit whose price is fixed.
  std::size_t base = 0;
  double base_price = 1;
  double budget = 0;
  model::Measure measure{};
  /// The score of an even pair.
  double target = 0.5;
  /// A pair that is surely further from it is uneven. By default that is 5 points for a chance,
  /// and a tenth of one trial's deviation for a count.
  std::optional<double> tolerance{};
  /// For each pair, each way round.
  Effort effort{};

  const std::vector<std::string>& units() const;
  /// The fewest and the most that a side may field, which is 1 at least.
  Interval count_limits(std::size_t side) const;
  /// Those that both may, since each army is played on each side.
  Interval count_limits() const;
  /// The whole units that the budget buys at a price, whatever the limits.
  double whole_units_at(double price) const;
  model::Settings settings_of(const Armies& armies) const;
  /// "28 pikes against 40 levy".
  std::string describe(const Armies& armies) const;
};

/// Throws InputError if a side's parameters are not a word and a count.
void require_a_word_and_a_count(const model::Kind& kind, PriceQuestion::Side side);

/// Throws InputError if the sides share a parameter or their units differ, if their counts
/// have too little in common, or if the budget buys nothing.
void require_sound_sides(const PriceQuestion& question);

/// The same, or if the engine refuses. No trial is played.
void require_answerable(const PriceQuestion& question, const runner::Method& method);

/// The base against itself, on the budget.
Armies first_armies(const PriceQuestion& question);

}  // namespace killdice::analysis
