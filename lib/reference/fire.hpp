#pragma once

#include <algorithm>
#include <cstddef>

#include "games/wall.hpp"
#include "reference/events.hpp"
#include "reference/squad.hpp"

namespace killdice::reference {

/// One side's fire in one volley. Hits wait in their targets' `incoming` until `take_hits`, so the
/// two sides of the close fire shoot at the same moment.
template <class Dice, class Log>
class Volley {
 public:
  /// `enemy` must have a living squad.
  Volley(const games::WallRules& wall, int hit_on, Line enemy, Dice& dice, Log& log)
      : wall_(wall), hit_on_(hit_on), enemy_(enemy), dice_(dice), log_(log) {}

  /// Every man of the squad fires, and the hits go to the next targets in the rotation.
  void fire(Squad& squad, bool with_grenades) {
    const int hits = ask_each_man(squad, with_grenades);
    if (wall_.fire.targeting == games::Targeting::paired) {
      Squad& target = next_target();
      target.incoming += hits;
      log_.note(event::Fired{squad.id, hits, squad.grenades, target.id});
    } else {
      for (int hit = 0; hit < hits; ++hit) ++next_target().incoming;
      log_.note(event::Fired{squad.id, hits, squad.grenades, std::nullopt});
    }
  }

 private:
  /// Weakest weapon first, each man throws a grenade if he may and it has more dice.
  int ask_each_man(Squad& squad, bool with_grenades) {
    int may_throw = with_grenades ? std::min(squad.grenades, wall_.grenades.per_round) : 0;
    int hits = 0;
    for (int man = squad.men - 1; man >= 0; --man) {
      const Arm& arm = squad.arms[man];
      const bool throws = may_throw > 0 && wall_.dice.grenade > arm.dice;
      may_throw -= throws;
      squad.grenades -= throws;
      hits += shoot(squad.id, arm, throws);
    }
    return hits;
  }

  int shoot(SquadId squad, Arm arm, bool grenade) {
    event::Shot shot{squad, arm.weapon, grenade, hit_on_, grenade ? wall_.dice.grenade : arm.dice};
    const int dice = shot.dice;
    int hits = 0;
    for (int die = 0; die < dice; ++die) {
      const int roll = dice_.roll(wall_.fire.sides);
      hits += roll <= hit_on_;
      shot.rolls[die] = roll;
    }
    shot.hits = hits;
    log_.note(shot);
    return hits;
  }

  Squad& next_target() {
    while (true) {
      Squad& squad = *enemy_[turn_];
      if (++turn_ == enemy_.size()) turn_ = 0;
      if (squad.alive()) return squad;
    }
  }

  const games::WallRules& wall_;
  int hit_on_;
  Line enemy_;
  Dice& dice_;
  Log& log_;
  std::size_t turn_ = 0;
};

/// Circles a volley's hits, then dices once against the last box circled.
template <class Dice, class Log>
void take_hits(Squad& squad, const games::WallRules& wall, Dice& dice, Log& log) {
  const int hits = squad.incoming;
  if (hits == 0) return;
  squad.incoming = 0;
  squad.was_hit = true;

  const int men = squad.men;
  const int circled = squad.circled;
  squad.circle(hits, static_cast<int>(wall.boxes.size()));
  log.note(event::Circled{squad.id, hits, men, circled, squad.men, squad.circled});

  const int box = squad.circled;
  if (box == 0) return;
  const Chance kill = dice_against(wall.boxes[box - 1], dice);
  if (kill.made()) squad.lose_man();
  log.note(event::BoxRoll{squad.id, box, kill, squad.men});
}

}  // namespace killdice::reference
