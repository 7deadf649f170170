#include "reference/assault.hpp"

namespace killdice::reference {

AssaultGame::Party::Party(Force force, const games::Group& group, const games::WallRules& wall) {
  muster(fresh, force, group, wall);
}

Line AssaultGame::Party::fall_in() {
  squads = fresh;
  line.clear();
  for (Squad& squad : squads) line.push_back(&squad);
  return line;
}

AssaultGame::AssaultGame(const games::Assault& assault)
    : assault_(assault),
      attackers_(Force::attacker, assault.attacker, assault.wall),
      support_(Force::support, assault.support, assault.wall),
      defenders_(Force::defender, assault.defender, assault.wall) {}

double AssaultGame::most_work(const games::Assault& assault) {
  return most_work_at_walls(assault.attacker.squads + assault.support.squads,
                            assault.defender.squads, assault.wall);
}

AssaultGame::Metrics AssaultGame::score(WallEnding ending) const {
  namespace metric = games::assault_metric;
  const RollCall attackers = call_roll(attackers_.squads, assault_.wall.squad_men);
  const RollCall defenders = call_roll(defenders_.squads, assault_.wall.squad_men);
  const auto issued = [](const games::Group& group) { return group.squads * group.grenades; };

  Metrics values{};
  values[metric::attacker_win] = attacker_wins(ending);
  values[metric::taken_by_fire] = ending == WallEnding::taken_by_fire;
  values[metric::taken_in_melee] = ending == WallEnding::taken_in_melee;
  values[metric::stopped_by_fire] = ending == WallEnding::stopped_by_fire;
  values[metric::held_in_melee] = ending == WallEnding::held_in_melee;
  values[metric::attacker_killed] = attackers.men_killed;
  values[metric::defender_killed] = defenders.men_killed;
  values[metric::attacker_fell_back] = attackers.fell_back;
  values[metric::defender_fell_back] = defenders.fell_back;
  values[metric::attacker_surrendered] = attackers.surrendered;
  values[metric::defender_surrendered] = defenders.surrendered;
  values[metric::attacker_grenades_used] = issued(assault_.attacker) - attackers.grenades_left;
  values[metric::defender_grenades_used] = issued(assault_.defender) - defenders.grenades_left;
  return values;
}

}  // namespace killdice::reference
