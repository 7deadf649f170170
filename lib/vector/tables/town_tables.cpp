#include "vector/tables/town_tables.hpp"

#include <algorithm>
#include <bit>
#include <numeric>

namespace killdice::vector {
namespace {

/// Each house's new number: the route's first, then the rest.
std::vector<int> renumber(const games::TownMap& map) {
  constexpr int kUnnumbered = -1;
  std::vector<int> numbers(map.distance.size(), kUnnumbered);
  int next = 0;
  for (const int house : map.route) numbers[house] = next++;
  for (int& number : numbers) {
    if (number == kUnnumbered) number = next++;
  }
  return numbers;
}

std::vector<Exit> find_exits(const games::TownMap& map, const std::vector<int>& numbers) {
  std::vector<int> houses(numbers.size());
  std::iota(houses.begin(), houses.end(), 0);
  std::stable_sort(houses.begin(), houses.end(),
                   [&](int a, int b) { return map.distance[a] < map.distance[b]; });

  const int armory = numbers[map.armory];
  std::vector<Exit> exits;
  for (const int house : houses) {
    std::vector<int> open_from(armory + 1);
    for (const int neighbour : map.neighbours[house]) {
      const int target = numbers[neighbour];
      if (target < armory && target < numbers[house]) open_from[target] = 1;
    }
    if (std::count(open_from.begin(), open_from.end(), 1) > 0) {
      exits.push_back({numbers[house], Table(open_from)});
    }
  }
  return exits;
}

/// The fewest men that make up `percent` of `men`.
int share_of(int men, int percent) { return (men * percent + 99) / 100; }

}  // namespace

bool Exit::is_open_from(int first, int last) const {
  const std::vector<std::uint8_t>& open = open_from.low;
  for (int target = first; target <= last && target < static_cast<int>(open.size()); ++target) {
    if (open[target] != 0) return true;
  }
  return false;
}

KitLayout::KitLayout(const WallTables& wall, const games::Group& group)
    : box_bits(static_cast<int>(std::bit_width(static_cast<unsigned>(wall.full_sheet)))),
      fresh(wall.full_sheet | group.grenades << box_bits),
      fresh_grenades(group.grenades) {
  grenades_apart = fresh > kMostInByte;
  if (grenades_apart) fresh = wall.full_sheet;
}

TownTables::TownTables(const games::Town& town)
    : rules(town),
      wall(town.wall),
      attacker_arms(town.attacker, town.wall),
      defender_arms(town.defender, town.wall),
      stay(town.stay_chance),
      attacker_kit(wall, town.attacker),
      defender_kit(wall, town.defender),
      assault_places(std::min(town.plan.squads_per_wall, town.attacker.squads)),
      support_places(std::min(town.plan.support_per_wall, town.attacker.squads - assault_places)),
      rank_weight(tabulate(wall.full_sheet, [&](int boxes) {
        return wall.men.low[boxes] * (town.attacker.grenades + 1);
      })) {
  const games::TownMap map = games::survey(town);
  const std::vector<int> numbers = renumber(map);
  armory = numbers[map.armory];
  exits = find_exits(map, numbers);
  for (const int house : numbers) {
    for (int room = 0; room < town.manned_rooms; ++room) {
      first_rooms.insert(first_rooms.end(), town.defender.squads, house * games::kRooms + room);
    }
  }

  const int attacking_men = town.attacker.squads * town.wall.squad_men;
  const int defending_men = town.defending_squads() * town.wall.squad_men;
  fewest_attackers = std::max(1, share_of(attacking_men, town.plan.quit_below));
  last_stand_men = defending_men - share_of(defending_men, town.last_stand);
  opening_front = last_stand_men == defending_men ? last_stand_front() : 0;

  const int places = assault_places + support_places;
  const Strength attackers = {town.attacker.squads, places * attacker_arms.most_dice};
  const Strength defenders = {town.defending_squads(),
                              town.defending_squads() * defender_arms.most_dice};
  const int most_assaults = town.turns * std::min(town.plan.walls, town.attacker.squads);
  const int highest_rank_key = (town.wall.squad_men + 1) * (town.attacker.grenades + 1) - 1;
  // The last stand counts each room's squads four at a time.
  const int highest_room_key = (defenders.squads + 1) * games::kRooms - 1;
  fits_bytes = wall_fits_bytes(wall, {assault_places, attackers.dice}, defenders) &&
               highest_rank_key <= kMostCompared &&
               std::max({attacking_men, most_assaults, highest_room_key}) <= kMostInByte;

  // The rows should stay in the second-level cache, and the queues take a modest amount of memory.
  constexpr std::size_t kRowBytes = 384 << 10;
  constexpr std::size_t kQueueBytes = 24 << 20;
  const std::size_t rows_queued = 2 * (fronts() * town.plan.walls + 1);
  const std::size_t record_bytes = fields_at(last_stand_front());
  most_lanes = std::min(kRowBytes / (fits_bytes ? 1 : 2), kQueueBytes / rows_queued) / record_bytes;

  // Battles seldom come near the turn limit, and never with every squad at full strength.
  constexpr double kShareOfWorstCase = 0.1;
  constexpr double kRankSteps = 15;
  const double turn_steps = kRankSteps * attackers.squads * attackers.squads;
  const double steps =
      kShareOfWorstCase * most_assaults * (wall_steps(wall, attackers, defenders) + turn_steps);
  // And most turns are fought without most of the defenders.
  constexpr double kShareCalledUp = 0.125;
  block_trials = size_block(kShareCalledUp * steps, kLargestBlock / 2);
}

std::size_t TownTables::fields_at(int front) const {
  const int houses = front == last_stand_front() ? rules.houses : front + 1;
  const int defenders = houses * rules.manned_rooms * rules.defender.squads;
  // A defender has a room as well.
  return kBattleFields + rules.attacker.squads * attacker_kit.fields() +
         defenders * (defender_kit.fields() + 1);
}

}  // namespace killdice::vector
