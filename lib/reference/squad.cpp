#include "reference/squad.hpp"

namespace killdice::reference {

void muster(std::vector<Squad>& squads, Force force, const games::Group& group,
            const games::WallRules& wall) {
  for (const games::Loadout& loadout : games::deal_weapons(group, wall)) {
    Squad squad{.id = {force, static_cast<int>(squads.size()) + 1}, .grenades = group.grenades};
    for (const games::Weapon weapon : loadout) {
      squad.arms[squad.men++] = {weapon, wall.dice.of(weapon)};
    }
    squads.push_back(squad);
  }
}

}  // namespace killdice::reference
