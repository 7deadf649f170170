#pragma once

#include <memory>
#include <vector>

#include "rules/assault.hpp"
#include "vector/tables/table.hpp"

namespace killdice::vector {

/// A group's weapons as dice. A squad's *loadout* is where its entries begin in these tables, and
/// its men are added to that.
struct Arms {
  /// For each squad of the group.
  std::vector<int> loadouts;
  /// The dice of a squad's best weapons, by how many fire.
  Table weapon_dice;
  /// The grenades that it would throw in a volley if it had plenty.
  Table throwers;
  /// The most dice that one squad can have.
  int most_dice = 0;

  Arms(const rules::Group& group, const rules::WallRules& wall);
};

/// The rules of a wall. A squad's state is the *boxes* left on its sheet, with 0 for no squad.
struct WallTables {
  int full_sheet;
  /// By boxes: the men alive, the faces on which the last box circled kills, and the rest of its
  /// row.
  Table men;
  PercentDie sheet_die;
  Table kill_faces;
  Table rest_of_row;

  /// By grenades thrown.
  Table grenade_dice;
  bool opening_grenades;
  bool paired;
  Chance spot;
  Chance assault_fire;
  /// The hits scored, by the number of dice.
  std::shared_ptr<const DrawTables> attacker_hits;
  std::shared_ptr<const DrawTables> defender_hits;

  /// By men: the faces of a test on which a squad stands, and on which it does not surrender. The
  /// second may be more than the die has, because a loser's penalty comes off it.
  PercentDie test_die;
  Table stand_faces;
  Table hold_faces;
  int most_hold_faces;
  /// A loser's penalty in faces: a flat part, and a part for each squad that fought.
  int flat_penalty;
  int squad_penalty;
  rules::MeleeRules melee;

  explicit WallTables(const rules::WallRules& wall);
};

/// The most that one side brings to a wall.
struct Strength {
  int squads = 0;
  int dice = 0;
};

/// Whether byte lanes hold all that the wall kernel counts. If not, it runs on 16-bit lanes.
bool wall_fits_bytes(const WallTables& wall, Strength attackers, Strength defenders);

/// About how many vector operations a wall takes.
double wall_steps(const WallTables& wall, Strength attackers, Strength defenders);

struct AssaultTables {
  rules::Assault rules;
  WallTables wall;
  Arms attacker_arms;
  Arms support_arms;
  Arms defender_arms;
  bool fits_bytes;
  std::uint64_t block_trials;

  explicit AssaultTables(const rules::Assault& assault);
};

}  // namespace killdice::vector
