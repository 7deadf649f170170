#pragma once

#include <cstddef>
#include <vector>

#include "games/wall.hpp"

namespace killdice::games {

inline constexpr int kRooms = 4;  ///< in a house, one behind each wall
inline constexpr int kMostHouses = 32;
inline constexpr int kMostDefenders = 256;  ///< squads in a town

struct Link {
  int from = 0;
  int to = 0;
};

struct Plan {
  std::vector<int> route;
  int walls = 0;
  int squads_per_wall = 0;
  int support_per_wall = 0;
  int quit_below = 0;
};

/// The whole battle for the Armory, after Wally Simon's rules in PW Review, December 1993. Houses
/// are numbered from 1 here, as the designer numbers them.
struct Town {
  WallRules wall;
  /// The whole attacking force.
  Group attacker;
  /// The garrison of each manned room.
  Group defender;
  int manned_rooms = 0;
  int houses = 0;
  std::vector<Link> links;
  int entry = 0;
  int armory = 0;
  int room_holds = 0;
  int stay_chance = 0;
  int last_stand = 0;
  int house_rooms = 0;
  int armory_rooms = 0;
  int turns = 0;
  Plan plan;

  int defending_squads() const { return houses * manned_rooms * defender.squads; }
};

/// What follows from a town's links. Houses are numbered from 0 here, to index by.
struct TownMap {
  int armory = 0;
  /// The fewest links from each house to the Armory.
  std::vector<int> distance;
  /// Each house's neighbours, nearest the Armory first and then by number.
  std::vector<std::vector<int>> neighbours;
  /// The houses that the attacker takes in turn, ending with the Armory.
  std::vector<int> route;
};

/// Throws Conflict, naming the house or link, if the map or the route is not sound.
TownMap survey(const Town& town);

/// Each metric's index in a town's results.
namespace town_metric {
enum : std::size_t {
  attacker_win,
  attack_broken,
  out_of_time,
  last_stand,
  turns,
  assaults,
  melees,
  houses_taken,
  attacker_killed,
  defender_killed,
  attacker_surrendered,
  defender_surrendered,
  surrendered,
  defender_fled,
  count
};
}  // namespace town_metric

}  // namespace killdice::games
