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

  /// Whether it is, from any target in this range.
  bool is_open_from(int first, int last) const;
};

/// How `Kits` packs the squads of one side.
struct KitLayout {
  int box_bits = 0;
  bool grenades_apart = false;
  /// A squad's kit at the start, and its grenades.
  int fresh = 0;
  int fresh_grenades = 0;

  int fields() const { return grenades_apart ? 2 : 1; }
  KitLayout(const WallTables& wall, const games::Group& group);
};

/// The rules of a town. Houses are renumbered so that the route's come first, in its order, and a
/// *room* is four times its house plus 0 to 3. The lowest room that holds a defender is then the
/// next to be assaulted, and the houses taken are just those below the target. A battle's
/// *front* is its target, or one past the Armory after the last stand. The garrison of a house past
/// the front has neither fought nor moved.
struct TownTables {
  /// The room of a squad that is out of play.
  static constexpr int kNowhere = 255;

  /// The fields of a battle between turns, beside those of its squads.
  static constexpr int kBattleFields = 11;

  games::Town rules;
  WallTables wall;
  Arms attacker_arms;
  Arms defender_arms;

  /// The route's last house.
  int armory;
  int opening_front;
  int last_stand_front() const { return armory + 1; }
  int fronts() const { return last_stand_front() + 1; }
  int first_undisturbed_room(int front) const {
    return front == last_stand_front() ? kNowhere : (front + 1) * games::kRooms;
  }
  /// Where each defending squad starts.
  std::vector<int> first_rooms;
  /// In the order that squads prefer them.
  std::vector<Exit> exits;
  Chance stay;

  KitLayout attacker_kit;
  KitLayout defender_kit;
  /// The most squads that charge one wall, and that support them.
  int assault_places;
  int support_places;
  /// By boxes: a number that, with its grenades added, ranks an attacking squad.
  Table rank_weight;
  /// The attack goes on with this many men in play, and the last stand comes with this few.
  int fewest_attackers;
  int last_stand_men;

  bool fits_bytes;
  /// The longest row to play.
  std::uint64_t most_lanes;
  std::uint64_t block_trials;

  explicit TownTables(const games::Town& town);
  /// All the fields of a battle at this front.
  std::size_t fields_at(int front) const;
};

}  // namespace killdice::vector
