#pragma once

#include <cstddef>

#include "games/wall.hpp"

namespace killdice::games {

/// One wall of one house, after Wally Simon's rules in PW Review, December 1993.
struct Assault {
  WallRules wall;
  Group attacker;
  Group support;
  Group defender;
};

/// Each metric's index in an assault's results.
namespace assault_metric {
enum : std::size_t {
  attacker_win,
  taken_by_fire,
  taken_in_melee,
  stopped_by_fire,
  held_in_melee,
  attacker_killed,
  defender_killed,
  attacker_fell_back,
  defender_fell_back,
  attacker_surrendered,
  defender_surrendered,
  attacker_grenades_used,
  defender_grenades_used,
  count
};
}  // namespace assault_metric

}  // namespace killdice::games
