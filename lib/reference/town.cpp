#include "reference/town.hpp"

namespace killdice::reference {

TownGame::TownGame(const games::Town& town)
    : town_(town), map_(games::survey(town)), attack_(town), garrison_(town, map_) {}

double TownGame::most_work(const games::Town& town) {
  return town.turns * most_work_at_walls(town.attacker.squads, town.defending_squads(), town.wall);
}

bool TownGame::attack_is_broken() const {
  const int men = men_in_play(attack_.squads());
  return men == 0 || men * kPercent < town_.plan.quit_below * attack_.starting_men();
}

Way TownGame::leave(Squad& squad, bool tries_own_house_first) {
  const Place from = garrison_.place_of(squad);
  const std::optional<Place> another_room = garrison_.open_room(from.house);
  const std::optional<Place> next_house = garrison_.open_room_next_door(from.house);
  if (another_room && (tries_own_house_first || !next_house)) {
    garrison_.move(squad, *another_room);
    return Way::another_room;
  }
  if (next_house) {
    garrison_.move(squad, *next_house);
    return Way::next_house;
  }
  if (garrison_.is_lost(from)) {
    garrison_.flee(squad);
    return Way::flees;
  }
  garrison_.move(squad, from);
  return Way::stays;
}

TownGame::Metrics TownGame::score(TownEnding ending) const {
  namespace metric = games::town_metric;
  const RollCall attackers = call_roll(attack_.squads(), town_.wall.squad_men);
  const RollCall defenders = call_roll(garrison_.squads(), town_.wall.squad_men);

  Metrics values{};
  values[metric::attacker_win] = ending == TownEnding::attacker_win;
  values[metric::attack_broken] = ending == TownEnding::attack_broken;
  values[metric::out_of_time] = ending == TownEnding::out_of_time;
  values[metric::last_stand] = course_.last_stand;
  values[metric::turns] = course_.turns;
  values[metric::assaults] = course_.assaults;
  values[metric::melees] = course_.melees;
  values[metric::houses_taken] = garrison_.houses_taken();
  values[metric::attacker_killed] = attackers.men_killed;
  values[metric::defender_killed] = defenders.men_killed;
  values[metric::attacker_surrendered] = attackers.surrendered;
  values[metric::defender_surrendered] = defenders.surrendered;
  values[metric::surrendered] = attackers.surrendered + defenders.surrendered;
  values[metric::defender_fled] = defenders.fled;
  return values;
}

}  // namespace killdice::reference
