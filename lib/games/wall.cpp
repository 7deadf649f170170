#include "games/wall.hpp"

#include <algorithm>

namespace killdice::games {

int WeaponDice::of(Weapon weapon) const {
  switch (weapon) {
    case Weapon::revolver:
      return revolver;
    case Weapon::rifle:
      return rifle;
    case Weapon::lmg:
      return lmg;
    case Weapon::hmg:
      return hmg;
  }
  return 0;
}

std::vector<Loadout> deal_weapons(const Group& group, const WallRules& wall) {
  Loadout armoury(group.hmg, Weapon::hmg);
  armoury.insert(armoury.end(), group.lmg, Weapon::lmg);
  armoury.insert(armoury.end(), group.revolvers, Weapon::revolver);
  armoury.resize(group.squads * wall.squad_men, Weapon::rifle);

  std::vector<Loadout> loadouts(group.squads);
  for (std::size_t i = 0; i < armoury.size(); ++i) {
    loadouts[i % loadouts.size()].push_back(armoury[i]);
  }
  for (Loadout& loadout : loadouts) {
    std::stable_sort(loadout.begin(), loadout.end(),
                     [&](Weapon a, Weapon b) { return wall.dice.of(a) > wall.dice.of(b); });
  }
  return loadouts;
}

Firepower firepower(const Loadout& loadout, int men, int grenades, const WallRules& wall) {
  const int may_throw = std::min(grenades, wall.grenades.per_round);
  Firepower power;
  for (int man = men - 1; man >= 0; --man) {
    const int own_dice = wall.dice.of(loadout[man]);
    const bool throws = power.grenades_thrown < may_throw && wall.dice.grenade > own_dice;
    power.dice += throws ? wall.dice.grenade : own_dice;
    power.grenades_thrown += throws;
  }
  return power;
}

}  // namespace killdice::games
