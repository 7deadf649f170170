#pragma once

#include <cstdint>
#include <map>
#include <vector>

#include "games/barrage.hpp"

namespace killdice::exact {

/// For each kind of burst, the faces of a man's save die on which he lives.
using Risk = std::vector<std::uint8_t>;

/// What one bomb can do, once the ranging has fixed where the template lies.
struct Exposure {
  /// Of `all_ways` equally likely ways, those that give each kind of burst: a spot, and the air or
  /// the ground. Kinds that cannot happen are left out.
  std::vector<int> ways;
  int all_ways = 0;
  int air_ways = 0;
  /// The men whom some burst can kill, by their place in the target, gathered by the risk they run.
  std::map<Risk, std::vector<int>> men_at_risk;

  int men_in_reach() const;
};

Exposure expose(const games::Barrage& barrage, const games::Ground& ground, int miss);

}  // namespace killdice::exact
