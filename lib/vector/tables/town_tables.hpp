#pragma once

#include <vector>

#include "games/town.hpp"
#include "vector/tables/wall_tables.hpp"

namespace killdice::vector {

/// A house that squads may fall back to.
struct Exit {
  int house = 0;
  /// By the target house: 1 if this house is next to it and not yet taken.
  Table open_from;
};

/// The rules of a town. Houses are renumbered so that the route's come first, in its order, and a
/// *room* is four times its house plus 0 to 3. The lowest room that holds a defender is then the
/// next to be assaulted, and the houses taken are just those below the target.
struct TownTables {
  /// The room of a squad that is out of play.
  static constexpr int kNowhere = 255;

  games::Town rules;
  WallTables wall;
  Arms attacker_arms;
  Arms defender_arms;

  /// The route's last house.
  int armory;
  /// Where each defending squad starts.
  std::vector<int> first_rooms;
  /// In the order that squads prefer them.
  std::vector<Exit> exits;
  Chance stay;

  /// The bits that a squad's boxes take.
  int box_bits;
  /// The most squads that charge one wall, and that support them.
  int assault_places;
  int support_places;
  /// By boxes: a number that, with its grenades added, ranks an attacking squad.
  Table rank_weight;
  /// The attack goes on with this many men in play, and the last stand comes with this few.
  int fewest_attackers;
  int last_stand_men;

  bool fits_bytes;
  std::uint64_t block_trials;

  explicit TownTables(const games::Town& town);
  /// A full sheet and the group's grenades, packed as `Kits` reads them.
  int fresh_kit(const games::Group& group) const {
    return wall.full_sheet | group.grenades << box_bits;
  }
};

}  // namespace killdice::vector
