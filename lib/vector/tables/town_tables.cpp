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

TownTables::TownTables(const games::Town& town)
    : rules(town),
      wall(town.wall),
      attacker_arms(town.attacker, town.wall),
      defender_arms(town.defender, town.wall),
      stay(town.stay_chance),
      box_bits(static_cast<int>(std::bit_width(static_cast<unsigned>(wall.full_sheet)))),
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

  const int places = assault_places + support_places;
  const Strength attackers = {town.attacker.squads, places * attacker_arms.most_dice};
  const Strength defenders = {town.defending_squads(),
                              town.defending_squads() * defender_arms.most_dice};
  const int most_assaults = town.turns * std::min(town.plan.walls, town.attacker.squads);
  const int highest_rank_key = (town.wall.squad_men + 1) * (town.attacker.grenades + 1) - 1;
  // The last stand counts each room's squads four at a time.
  const int highest_room_key = (defenders.squads + 1) * games::kRooms - 1;
  fits_bytes = wall_fits_bytes(wall, attackers, defenders) && highest_rank_key <= kMostCompared &&
               std::max({most_assaults, highest_room_key, fresh_kit(town.attacker),
                         fresh_kit(town.defender)}) <= kMostInByte;

  // Battles seldom come near the turn limit, and never with every squad at full strength.
  constexpr double kShareOfWorstCase = 0.1;
  constexpr double kRankSteps = 15;
  const double turn_steps = kRankSteps * attackers.squads * attackers.squads;
  block_trials = size_block(
      kShareOfWorstCase * most_assaults * (wall_steps(wall, attackers, defenders) + turn_steps),
      kLargestBlock / 2);
}

}  // namespace killdice::vector
