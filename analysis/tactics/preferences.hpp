#pragma once

#include <span>
#include <vector>

#include "analysis/tactics/census.hpp"

namespace killdice::analysis {

/// A way of narrowing down the options on offer.
struct Preference {
  enum class For : std::uint8_t { order, most, least, usual, other_than_usual };
  For what;
  /// A place in Census::facts.
  int fact = 0;
  /// For an order: places in Census::sights, the most wanted first. Any other comes after these.
  std::vector<int> order{};
};

/// What to do in some situations: apply each preference in turn, and pick at random among what is
/// left (a lexicographic rule); or else mix.
struct Pick {
  std::vector<Preference> preferences{};
  /// Each look with its share, the largest first.
  std::vector<std::pair<int, double>> mix{};
  /// The times in a battle that these situations come up, and that the strategy does as this does.
  double per_battle = 0;
  double agreeing = 0;
};

using Situations = std::span<const Census::Situation* const>;

/// Adds the preference that agrees the most with the strategy, for as long as one is of use.
Pick fit_pick(const Census& census, Situations situations, std::size_t most_preferences);

}  // namespace killdice::analysis
