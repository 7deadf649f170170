#include "reference/attack.hpp"

#include <algorithm>
#include <tuple>

namespace killdice::reference {

Attack::Attack(const games::Town& town) : town_(town) {
  muster(fresh_, Force::attacker, town.attacker, town.wall);
}

void Attack::rank() {
  ranked_.clear();
  for (Squad& squad : squads_) {
    if (!squad.in_play()) continue;
    squad.stance = Stance::stands;
    ranked_.push_back(&squad);
  }
  std::sort(ranked_.begin(), ranked_.end(), [](const Squad* a, const Squad* b) {
    return std::tuple(-a->men, -a->grenades, a->id.number) <
           std::tuple(-b->men, -b->grenades, b->id.number);
  });
}

std::span<const Attack::Wave> Attack::deal(int manned_walls) {
  rank();
  const int walls = std::min({manned_walls, town_.plan.walls, static_cast<int>(ranked_.size())});
  const std::span<Wave> waves(waves_.data(), walls);
  auto next = ranked_.begin();
  const auto deal_round = [&](std::vector<Squad*> Wave::*role, int each) {
    for (Wave& wave : waves) (wave.*role).clear();
    for (int round = 0; round < each; ++round) {
      for (Wave& wave : waves) {
        if (next == ranked_.end()) return;
        (wave.*role).push_back(*next++);
      }
    }
  };
  deal_round(&Wave::assault, town_.plan.squads_per_wall);
  deal_round(&Wave::support, town_.plan.support_per_wall);
  return waves;
}

}  // namespace killdice::reference
