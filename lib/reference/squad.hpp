#pragma once

#include <array>
#include <span>
#include <vector>

#include "games/wall.hpp"

namespace killdice::reference {

/// The group that a squad belongs to. In a town, support comes from the attacker's own squads.
enum class Force { attacker, support, defender };

/// A squad as the designer knows it; numbers start at 1.
struct SquadId {
  Force force = Force::attacker;
  int number = 0;

  bool operator==(const SquadId&) const = default;
};

enum class Stance { stands, falls_back, surrenders, flees };

/// What one man fires.
struct Arm {
  games::Weapon weapon = games::Weapon::rifle;
  int dice = 0;
};

/// A squad and its data sheet.
struct Squad {
  SquadId id;
  /// Most dice first; the living men hold the first `men` of them.
  std::array<Arm, games::kMostMen> arms{};
  int men = 0;
  /// The boxes circled in the row of the next man to die.
  int circled = 0;
  int grenades = 0;
  Stance stance = Stance::stands;
  /// The hits of the volley in the air.
  int incoming = 0;
  /// At the present wall.
  bool was_hit = false;

  bool alive() const { return men > 0; }
  bool standing() const { return alive() && stance == Stance::stands; }
  bool in_play() const { return standing() || (alive() && stance == Stance::falls_back); }

  /// Kills a man and strikes out the rest of his row.
  void lose_man() {
    --men;
    circled = 0;
  }

  /// Circles one box for each hit. Hits past the last man are lost.
  void circle(int hits, int boxes_in_row) {
    for (int hit = 0; hit < hits && alive(); ++hit) {
      if (++circled == boxes_in_row) lose_man();
    }
  }
};

/// Squads that fight together, in their order at the wall.
using Line = std::span<Squad* const>;

/// Adds a group's fresh squads to `squads`, numbering them on from those that are there.
void muster(std::vector<Squad>& squads, Force force, const games::Group& group,
            const games::WallRules& wall);

inline int men_in_play(const std::vector<Squad>& squads) {
  int men = 0;
  for (const Squad& squad : squads) men += squad.in_play() ? squad.men : 0;
  return men;
}

/// What has become of some squads since they were mustered.
struct RollCall {
  int men_killed = 0;
  int fell_back = 0;
  int surrendered = 0;
  int fled = 0;
  int grenades_left = 0;
};

inline RollCall call_roll(const std::vector<Squad>& squads, int squad_men) {
  RollCall roll;
  for (const Squad& squad : squads) {
    roll.men_killed += squad_men - squad.men;
    roll.fell_back += squad.stance == Stance::falls_back;
    roll.surrendered += squad.stance == Stance::surrenders;
    roll.fled += squad.stance == Stance::flees;
    roll.grenades_left += squad.grenades;
  }
  return roll;
}

}  // namespace killdice::reference
