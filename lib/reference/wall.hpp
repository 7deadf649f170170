#pragma once

#include <algorithm>

#include "games/wall.hpp"
#include "reference/events.hpp"
#include "reference/fire.hpp"
#include "reference/squad.hpp"

namespace killdice::reference {

inline bool attacker_wins(WallEnding ending) {
  return ending == WallEnding::taken_by_fire || ending == WallEnding::taken_in_melee;
}

inline bool came_to_melee(WallEnding ending) {
  return ending == WallEnding::taken_in_melee || ending == WallEnding::held_in_melee;
}

/// A bound on the work when these squads fight once: a step for each man and each of his dice.
inline double most_work_at_walls(int attacking_squads, int defending_squads,
                                 const games::WallRules& wall) {
  const auto& [revolver, rifle, lmg, hmg, grenade] = wall.dice;
  const int volleys = attacking_squads + 2 * defending_squads;
  return volleys * wall.squad_men * (1.0 + std::max({revolver, rifle, lmg, hmg, grenade}));
}

/// The squads at one wall. All are standing, with whatever men, boxes and grenades they have left,
/// and there is at least one to assault and one to defend.
struct Lines {
  Line assault;
  Line support;
  Line defence;
};

/// The fight at one wall, for an assault and for each wall of a town. It leaves its mark on the
/// squads: their men, boxes, grenades and stance.
template <class Dice, class Log>
class WallFight {
 public:
  WallFight(const games::WallRules& wall, const Lines& lines, Dice& dice, Log& log)
      : wall_(wall), lines_(lines), dice_(dice), log_(log) {}

  WallEnding fight() {
    arrive(lines_.assault, Role::assault);
    arrive(lines_.support, Role::support);
    arrive(lines_.defence, Role::defence);
    opening_fire();
    if (any_standing(lines_.assault)) close_fire();
    reaction();
    const WallEnding ending = decide();
    log_.note(event::WallEnds{ending});
    return ending;
  }

 private:
  void arrive(Line line, Role role) {
    for (Squad* squad : line) {
      squad->was_hit = false;
      log_.note(event::Arrives{*squad, role});
    }
  }

  void opening_fire() {
    log_.note(event::StepBegins{Step::opening_fire});
    const Chance spotted = dice_against(wall_.fire.spot_chance, dice_);
    log_.note(event::Spotting{spotted});
    if (!spotted.made()) return;
    defenders_fire(wall_.grenades.opening_fire);
    apply_hits(lines_.assault);
  }

  void close_fire() {
    log_.note(event::StepBegins{Step::close_fire});
    defenders_fire(true);
    attackers_fire();
    apply_hits(lines_.assault);
    apply_hits(lines_.defence);
  }

  void defenders_fire(bool with_grenades) {
    Volley volley(wall_, wall_.fire.defender_hit, lines_.assault, dice_, log_);
    for (Squad* squad : lines_.defence) volley.fire(*squad, with_grenades);
  }

  void attackers_fire() {
    Volley volley(wall_, wall_.fire.attacker_hit, lines_.defence, dice_, log_);
    for (Squad* squad : lines_.assault) {
      if (!squad->alive()) continue;
      const Chance fires = dice_against(wall_.fire.assault_chance, dice_);
      log_.note(event::FiresOnTheMove{squad->id, fires});
      if (fires.made()) volley.fire(*squad, true);
    }
    for (Squad* squad : lines_.support) volley.fire(*squad, false);
  }

  void apply_hits(Line line) {
    for (Squad* squad : line) take_hits(*squad, wall_, dice_, log_);
  }

  void reaction() {
    log_.note(event::StepBegins{Step::reaction});
    for (const Line line : {lines_.assault, lines_.defence}) {
      for (Squad* squad : line) {
        if (squad->alive() && squad->was_hit) test(*squad, 0, Stance::stands);
      }
    }
  }

  /// `at_best` is what the squad does on a total that neither surrenders nor falls back.
  void test(Squad& squad, int for_losing, Stance at_best) {
    const int roll = dice_.roll(kPercent);
    const int for_men_lost = wall_.reaction.per_man_lost * (wall_.squad_men - squad.men);
    const int total = roll + for_men_lost + for_losing;
    squad.stance = total > wall_.reaction.surrender_above   ? Stance::surrenders
                   : total > wall_.reaction.fall_back_above ? Stance::falls_back
                                                            : at_best;
    log_.note(event::ReactionTest{squad.id, roll, for_men_lost, for_losing, squad.stance});
  }

  WallEnding decide() {
    if (!any_standing(lines_.assault)) return WallEnding::stopped_by_fire;
    if (!any_standing(lines_.defence)) return WallEnding::taken_by_fire;
    if (melee() == MeleeWinner::attacker) {
      after_melee(lines_.assault, lines_.defence);
      return WallEnding::taken_in_melee;
    }
    after_melee(lines_.defence, lines_.assault);
    return WallEnding::held_in_melee;
  }

  MeleeWinner melee() {
    log_.note(event::StepBegins{Step::melee});
    const int attackers = standing_men(lines_.assault);
    const int defenders = standing_men(lines_.defence);
    MeleeWinner winner = MeleeWinner::neither;
    while (winner == MeleeWinner::neither) {
      const int attacker_roll = dice_.roll(wall_.melee.sides);
      const int defender_roll = dice_.roll(wall_.melee.sides);
      winner = higher_of(attackers * attacker_roll, defenders * defender_roll);
      log_.note(event::MeleeThrow{attackers, attacker_roll, defenders, defender_roll, winner});
    }
    return winner;
  }

  MeleeWinner higher_of(int attack, int defence) const {
    if (attack != defence) return attack > defence ? MeleeWinner::attacker : MeleeWinner::defender;
    if (wall_.melee.ties == games::Ties::attacker) return MeleeWinner::attacker;
    if (wall_.melee.ties == games::Ties::defender) return MeleeWinner::defender;
    return MeleeWinner::neither;
  }

  void after_melee(Line winner, Line loser) {
    log_.note(event::StepBegins{Step::after_melee});
    for (Squad* squad : winner) {
      if (squad->standing()) test(*squad, 0, Stance::stands);
    }
    const int times = wall_.reaction.loser_per_squad ? standing_squads(loser) : 1;
    for (Squad* squad : loser) {
      if (squad->standing()) test(*squad, wall_.reaction.loser * times, Stance::falls_back);
    }
  }

  static bool is_standing(const Squad* squad) { return squad->standing(); }
  static bool any_standing(Line line) { return standing_squads(line) > 0; }

  static int standing_squads(Line line) {
    return static_cast<int>(std::count_if(line.begin(), line.end(), is_standing));
  }

  static int standing_men(Line line) {
    int men = 0;
    for (const Squad* squad : line) men += squad->standing() ? squad->men : 0;
    return men;
  }

  const games::WallRules& wall_;
  Lines lines_;
  Dice& dice_;
  Log& log_;
};

}  // namespace killdice::reference
