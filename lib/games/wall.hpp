#pragma once

#include <vector>

// Squads, and the fight at one wall: the rules that an assault and a town have in common.
namespace killdice::games {

inline constexpr int kMostMen = 12;       ///< in a squad
inline constexpr int kMostSquads = 40;    ///< in a group
inline constexpr int kMostBoxes = 8;      ///< in a man's row of the data sheet
inline constexpr int kMostDice = 10;      ///< of a weapon, and so of a man
inline constexpr int kMostGrenades = 20;  ///< of a squad

enum class Weapon { revolver, rifle, lmg, hmg };
enum class Targeting { spread, paired };
enum class Ties { reroll, defender, attacker };

struct WeaponDice {
  int revolver = 0;
  int rifle = 0;
  int lmg = 0;
  int hmg = 0;
  int grenade = 0;

  int of(Weapon weapon) const;
};

struct GrenadeRules {
  int per_round = 0;
  bool opening_fire = false;
};

struct FireRules {
  int sides = 0;
  int attacker_hit = 0;
  int defender_hit = 0;
  int spot_chance = 0;
  int assault_chance = 0;
  Targeting targeting = Targeting::spread;
};

struct ReactionRules {
  int fall_back_above = 0;
  int surrender_above = 0;
  int loser = 0;
  bool loser_per_squad = false;
  int per_man_lost = 0;
};

struct MeleeRules {
  int sides = 0;
  Ties ties = Ties::reroll;
};

struct WallRules {
  int squad_men = 0;
  /// One row of the data sheet: the chance that a man is killed at each box.
  std::vector<int> boxes;
  WeaponDice dice;
  GrenadeRules grenades;
  FireRules fire;
  ReactionRules reaction;
  MeleeRules melee;
};

/// Squads that are issued their weapons together. `grenades` is for each squad.
struct Group {
  int squads = 0;
  int hmg = 0;
  int lmg = 0;
  int revolvers = 0;
  int grenades = 0;
};

/// A full squad's weapons, most dice first, so that a squad of n men holds the first n.
using Loadout = std::vector<Weapon>;

/// Deals a group's weapons round its squads.
std::vector<Loadout> deal_weapons(const Group& group, const WallRules& wall);

struct Firepower {
  int dice = 0;
  int grenades_thrown = 0;

  bool operator==(const Firepower&) const = default;
};

/// What a squad of `men` fires in one volley, with `grenades` that it may throw. The engines that
/// work from tables build them from this; the reference engine asks each man instead.
Firepower firepower(const Loadout& loadout, int men, int grenades, const WallRules& wall);

}  // namespace killdice::games
