#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "games/assault.hpp"
#include "vector/tables/alias_shuffle.hpp"

namespace killdice::vector {

/// More dice than this are thrown in several handfuls.
inline constexpr int kLargestHandful = 47;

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
  /// Whether any box but a row's last can kill.
  bool sheet_is_diced = false;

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
  /// No test can end in surrender without the loser's penalty.
  bool only_losers_surrender;
  /// A surrender limit above 100 swallows part of a loser's penalty, so with a penalty the faces
  /// start from below 0. They are raised, as the die must then be, to keep them above 0, so that a
  /// penalty which takes the die down to 0 fails every test but that of no men.
  int surrender_raised_by;
  Table raised_surrender_faces;
  int loser_faces;
  bool loser_per_squad;
  games::MeleeRules melee;

  explicit WallTables(const games::WallRules& wall);
  /// Against one target, both kinds of targeting come to the same.
  bool is_paired(std::size_t targets) const { return paired && targets > 1; }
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

/// The hits of each handful of a volley whose dice are the same in every trial.
using KnownFire = std::vector<std::shared_ptr<const AliasShuffle>>;

/// The hits of so many dice.
KnownFire known_fire(int dice, int hit_on, int sides);

/// Nothing hits the defenders before their second volley, so a fresh garrison's dice are known.
struct DefendersFire {
  KnownFire opening;
  KnownFire close;
  /// All thrown in the close fire.
  int grenades = 0;
};

/// By the squads that fought in a melee: how many of the winner's fall back, and how many of the
/// loser's surrender.
struct MeleeTests {
  std::shared_ptr<const DrawTables> winners_leaving;
  std::shared_ptr<const DrawTables> losers_surrendering;
};

struct AssaultTables {
  games::Assault rules;
  WallTables wall;
  Arms attacker_arms;
  Arms support_arms;
  Arms defender_arms;
  /// Unless their fire is paired, or their opening fire spends grenades.
  std::optional<DefendersFire> defenders_fire;
  /// If losses do not bear on a test, only losers surrender, and a side has fewer than 16 squads.
  std::optional<MeleeTests> melee_tests;
  bool fits_bytes;
  std::uint64_t block_trials;

  explicit AssaultTables(const games::Assault& assault);
};

}  // namespace killdice::vector
