#pragma once

#include <memory>
#include <vector>

#include "games/assault.hpp"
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
  bool has_grenades;

  Arms(const games::Group& group, const games::WallRules& wall);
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

  /// By men: on how many faces a test makes a squad fall back or surrender, and surrender. These
  /// are the die's lowest faces, so that the entry for no men, 0, passes every test.
  PercentDie test_die;
  Table leave_faces;
  Table surrender_faces;
  /// A surrender limit above 100 swallows part of a loser's penalty, so with a penalty the faces
  /// start from below 0. They are raised, as the die must then be, to keep them above 0, so that a
  /// penalty which takes the die down to 0 fails every test but that of no men.
  int surrender_raised_by;
  Table raised_surrender_faces;
  int loser_faces;
  bool loser_per_squad;
  games::MeleeRules melee;

  explicit WallTables(const games::WallRules& wall);
};

/// By hits, from 0 to 15: how many of them a deal round `targets` gives the one at `place`, from 0.
const std::uint8_t* rotation_shares(std::size_t targets, std::size_t place);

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
  games::Assault rules;
  WallTables wall;
  Arms attacker_arms;
  Arms support_arms;
  Arms defender_arms;
  bool fits_bytes;
  std::uint64_t block_trials;

  explicit AssaultTables(const games::Assault& assault);
};

}  // namespace killdice::vector
