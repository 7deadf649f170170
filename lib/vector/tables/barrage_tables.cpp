#include "vector/tables/barrage_tables.hpp"

#include <algorithm>
#include <bit>
#include <limits>
#include <tuple>
#include <utility>

namespace killdice::vector {
namespace {

constexpr int kNeverSaved = games::kSaveSides + 1;

Survival tabulate_survival(int needed) {
  Survival survival;
  double lives = 1;
  for (int saves = 0; saves <= kNoSave; ++saves) {
    const double bytes = saves == kNoSave ? 0 : lives * dice::kByteValues;
    const int whole = std::min(static_cast<int>(bytes), dice::kByteValues - 1);
    survival.last_to_live[saves] = last_below(whole + 1);
    survival.share_of_last[saves] = bytes == dice::kByteValues
                                        ? std::numeric_limits<std::uint64_t>::max()
                                        : static_cast<std::uint64_t>((bytes - whole) * 0x1p64);
    lives = lives * (kNeverSaved - needed) / games::kSaveSides;
  }
  return survival;
}

const Survival& survival_for(int needed) {
  static const std::vector<Survival> tables = [] {
    std::vector<Survival> all;
    for (int save = 1; save <= kNeverSaved; ++save) all.push_back(tabulate_survival(save));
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
    Exposure& exposure = exposures.emplace_back(Exposure{&survival_for(needed)});
    std::transform(plain.begin(), plain.end(), exposure.plain.begin(), weigh);
    std::transform(in_canopy.begin(), in_canopy.end(), exposure.in_canopy.begin(), weigh);
  }
  return exposures;
}

const AliasShuffle& three_dice_table() {
  static const AliasShuffle table = [] {
    const dice::Distribution die(6, 1.0 / 6);
    return AliasShuffle(dice::convolve(die, dice::convolve(die, die)));
  }();
  return table;
}

/// Ranging has a cost for each size of miss on each move, which enough trials must share.
std::uint64_t trials_to_group(const games::Barrage& barrage) {
  constexpr double kTrialsAGroup = 128;
  const games::Ranging& ranging = barrage.ranging;
  const double sizes =
      ranging.registered ? 0 : std::min<double>(ranging.range, 3 * ranging.first_spread());
  const auto trials =
      static_cast<std::uint64_t>(kTrialsAGroup * sizes * barrage.most_ranging_moves());
  return std::max(kLargestBlock, std::bit_ceil(trials));
}

dice::Distribution round_outcomes(double spread, int range, int seen_percent) {
  static Memo<std::pair<double, int>, dice::Distribution> memo;
  const auto sizes =
      memo.get({spread, range}, [&] { return dice::rounded_normal_size(spread, range); });
  dice::Distribution chances = {(100 - seen_percent) / 100.0};
  for (const double chance : *sizes) chances.push_back(chance * seen_percent / 100);
  return chances;
}

}  // namespace

RangingRound::RangingRound(const dice::Distribution& chances)
    : by_byte(chances), by_word(dice::weigh(chances)) {
  int start = 0;
  for (const int end : by_byte.ends()) likely_outcomes += std::exchange(start, end) < end;
}

BarrageTables::BarrageTables(const games::Barrage& barrage)
    : rules(barrage),
      ground(games::lay_out(barrage)),
      long_miss({0.5, 0.5}),
      three_dice(three_dice_table()),
      canopy(barrage.cover.canopy_chance),
      ranging_rounds_(2 * (first_round() + 1)),
      zones_(2 * barrage.ranging.range + 1) {
  const int most_bombs = barrage.rounds_after(0) * barrage.mortar.tubes;
  const int most_moves = barrage.moves_after(barrage.most_ranging_moves());
  fits_bytes = std::max({most_bombs, most_moves, barrage.ranging.range}) <= kMostInByte;

  constexpr double kBombSteps = 60;
  constexpr double kManSteps = 10;
  const auto men = static_cast<double>(ground.men.size());
  const double steps = most_bombs * (kBombSteps + kManSteps * men);
  block_trials = size_block(steps, trials_to_group(barrage));
}

const RangingRound& BarrageTables::ranging_round(int last_seen, bool is_last_move) const {
  return *ranging_rounds_[2 * last_seen + is_last_move].get([&] {
    static Memo<std::tuple<double, int, int>, RangingRound> memo;
    const games::Ranging& ranging = rules.ranging;
    const double spread =
        last_seen == first_round() ? ranging.first_spread() : ranging.spread_after(last_seen);
    const int seen = is_last_move ? 100 : ranging.seen_chance;
    return memo.get({spread, ranging.range, seen},
                    [&] { return RangingRound(round_outcomes(spread, ranging.range, seen)); });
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
    zone.has_air_bursts |= zone.air_burst[spot] != 0;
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
