#include "vector/tables/barrage_tables.hpp"

#include <algorithm>
#include <utility>

namespace killdice::vector {
namespace {

constexpr int kNeverSaved = games::kSaveSides + 1;

/// Whether a man dies, by how many times he must roll `needed` or more.
DrawTables tabulate_deaths(int needed) {
  std::vector<dice::Distribution> deaths;
  double lives = 1;
  for (int saves = 0; saves <= kSalvo; ++saves) {
    deaths.push_back({lives, 1 - lives});
    lives = lives * (kNeverSaved - needed) / games::kSaveSides;
  }
  deaths.push_back({0, 1});
  return DrawTables(deaths);
}

const DrawTables& deaths_for(int needed) {
  static const std::vector<DrawTables> tables = [] {
    std::vector<DrawTables> all;
    for (int save = 1; save <= kNeverSaved; ++save) all.push_back(tabulate_deaths(save));
    return all;
  }();
  return tables[needed - 1];
}

/// Sorts the saves that a man needs at each spot into one exposure for each number.
std::vector<Exposure> group_by_save(const BySpot& plain, const BySpot& in_canopy) {
  unsigned numbers = 0;
  for (int spot = 0; spot < games::kSpots; ++spot)
    numbers |= 1U << plain[spot] | 1U << in_canopy[spot];

  std::vector<Exposure> exposures;
  for (int needed = 2; needed <= kNeverSaved; ++needed) {
    // Bursts that allow no save ride along with any other number.
    if ((numbers >> needed & 1) == 0 || (needed == kNeverSaved && !exposures.empty())) continue;
    const auto weigh = [&](int save) {
      return save == kNeverSaved ? kNoSave : int{save == needed};
    };
    Exposure& exposure = exposures.emplace_back(Exposure{&deaths_for(needed)});
    std::transform(plain.begin(), plain.end(), exposure.plain.begin(), weigh);
    std::transform(in_canopy.begin(), in_canopy.end(), exposure.in_canopy.begin(), weigh);
  }
  return exposures;
}

dice::ByteTable yes_or_no(int percent) {
  return dice::ByteTable({(100 - percent) / 100.0, percent / 100.0});
}

}  // namespace

BarrageTables::BarrageTables(const games::Barrage& barrage)
    : rules(barrage),
      ground(games::lay_out(barrage)),
      seen(yes_or_no(barrage.ranging.seen_chance)),
      long_miss(yes_or_no(50)),
      canopy(barrage.cover.canopy_chance),
      miss_sizes_(first_round() + 1),
      zones_(2 * barrage.ranging.range + 1) {
  const int most_bombs = barrage.rounds_after(0) * barrage.mortar.tubes;
  const int most_moves = barrage.moves_after(barrage.most_ranging_moves());
  fits_bytes = std::max({most_bombs, most_moves, barrage.ranging.range}) <= kMostInByte;

  constexpr double kBombSteps = 60;
  constexpr double kManSteps = 10;
  const auto men = static_cast<double>(ground.men.size());
  block_trials = size_block(most_bombs * (kBombSteps + kManSteps * men), kLargestBlock);
}

const dice::ByteTable& BarrageTables::miss_sizes(int last_seen) const {
  return *miss_sizes_[last_seen].get([&] {
    static Memo<std::pair<double, int>, dice::ByteTable> memo;
    const games::Ranging& ranging = rules.ranging;
    const double spread =
        last_seen == first_round() ? ranging.first_spread() : ranging.spread_after(last_seen);
    return memo.get({spread, ranging.range}, [&] {
      return dice::ByteTable(dice::rounded_normal_size(spread, ranging.range));
    });
  });
}

const BeatenZone& BarrageTables::beaten_zone(int miss) const {
  return zones_[miss + rules.ranging.range].get([&] { return survey(miss); });
}

BeatenZone BarrageTables::survey(int miss) const {
  BeatenZone zone;
  const bool all_canopy = canopy.faces == canopy.sides;
  for (int spot = 0; spot < games::kSpots; ++spot) {
    zone.air_burst[spot] = all_canopy || ground.in_cover(ground.landing(spot, miss));
  }
  for (std::size_t man = 0; man < ground.men.size(); ++man) {
    BySpot plain{};
    BySpot in_canopy{};
    for (int spot = 0; spot < games::kSpots; ++spot) {
      const games::Zone where = ground.zone(ground.landing(spot, miss), ground.men[man]);
      if (where == games::Zone::clear) continue;
      plain[spot] = rules.save.needed(zone.air_burst[spot] != 0, where);
      if (canopy.is_in_doubt()) in_canopy[spot] = rules.save.needed(true, where);
    }
    std::vector<Exposure> exposures = group_by_save(plain, in_canopy);
    if (!exposures.empty()) zone.men.push_back({static_cast<int>(man), std::move(exposures)});
  }
  return zone;
}

}  // namespace killdice::vector
