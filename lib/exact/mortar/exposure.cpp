#include "exact/mortar/stages.hpp"

#include <algorithm>

#include "exact/chances.hpp"

namespace killdice::exact {
namespace {

struct Burst {
  games::Point place;
  bool in_air;
};

}  // namespace

int Exposure::men_in_reach() const {
  std::size_t men = 0;
  for (const auto& [risk, alike] : men_at_risk) men += alike.size();
  return static_cast<int>(men);
}

Exposure expose(const games::Barrage& barrage, const games::Ground& ground, int miss) {
  Exposure exposure;
  exposure.all_ways = ground.total_ways() * kPercent;
  std::vector<Burst> bursts;
  for (int spot = 0; spot < games::kSpots; ++spot) {
    const games::Point place = ground.landing(spot, miss);
    const int air_chance = ground.in_cover(place) ? kPercent : barrage.cover.canopy_chance;
    exposure.air_ways += ground.ways[spot] * air_chance;
    for (const bool in_air : {false, true}) {
      const int ways = ground.ways[spot] * (in_air ? air_chance : kPercent - air_chance);
      if (ways == 0) continue;
      exposure.ways.push_back(ways);
      bursts.push_back({place, in_air});
    }
  }

  const Risk safe(bursts.size(), games::kSaveSides);
  Risk risk = safe;
  for (int man = 0; man < std::ssize(ground.men); ++man) {
    std::transform(bursts.begin(), bursts.end(), risk.begin(), [&](const Burst& burst) {
      const games::Zone zone = ground.zone(burst.place, ground.men[man]);
      return games::kSaveSides + 1 - barrage.save.needed(burst.in_air, zone);
    });
    if (risk != safe) exposure.men_at_risk[risk].push_back(man);
  }
  return exposure;
}

}  // namespace killdice::exact
