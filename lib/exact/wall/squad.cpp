#include "exact/wall/squad.hpp"

#include <algorithm>

namespace killdice::exact {
namespace {

/// Dices against the last box circled, unless its row is finished.
void dice_for_last_box(const games::WallRules& wall, int circled, double weight,
                       Distribution& after) {
  const int row = static_cast<int>(wall.boxes.size());
  const int in_row = circled % row;
  if (in_row == 0) {
    after[circled] += weight;
    return;
  }
  const int kill_chance = wall.boxes[in_row - 1];
  after[circled] += weight * chance_against(kill_chance);
  after[circled - in_row + row] += weight * chance_of(kill_chance);
}

}  // namespace

Reaction react(const games::WallRules& wall, int men, int penalty) {
  const games::ReactionRules& reaction = wall.reaction;
  const int added = penalty + reaction.per_man_lost * (wall.squad_men - men);
  const auto rolls_up_to = [&](int limit) { return std::clamp(limit - added, 0, kPercent); };
  const int holds_out = rolls_up_to(reaction.surrender_above);
  const int stands = std::min(holds_out, rolls_up_to(reaction.fall_back_above));
  return {chance_of(stands), chance_of(holds_out - stands), chance_against(holds_out)};
}

int sheet_size(const games::WallRules& wall) {
  return wall.squad_men * static_cast<int>(wall.boxes.size());
}

int men_left(const games::WallRules& wall, int circled) {
  return wall.squad_men - circled / static_cast<int>(wall.boxes.size());
}

Distribution take_hits(const games::WallRules& wall, const Distribution& circled,
                       const Distribution& hits) {
  const int size = sheet_size(wall);
  Distribution after(size + 1);
  for (int before = 0; before < std::ssize(circled); ++before) {
    if (circled[before] == 0) continue;
    after[before] += circled[before] * hits[0];
    for (int taken = 1; taken < std::ssize(hits); ++taken) {
      if (hits[taken] == 0) continue;
      dice_for_last_box(wall, std::min(before + taken, size), circled[before] * hits[taken], after);
    }
  }
  return after;
}

Fate fate_of(const games::WallRules& wall, const Distribution& circled, int grenades,
             int throw_chance) {
  Fate fate;
  for (int boxes = 0; boxes < std::ssize(circled); ++boxes) {
    const double weight = circled[boxes];
    if (weight == 0) continue;
    const int men = men_left(wall, boxes);
    fate.killed[wall.squad_men - men] += weight;
    fate.grenades[grenades] += weight * chance_of(throw_chance);
    fate.grenades[0] += weight * chance_against(throw_chance);
    if (men == 0) {
      fate.status[status::kDead] += weight;
      continue;
    }
    const Reaction reaction = boxes > 0 ? react(wall, men) : Reaction{.stands = 1};
    fate.status[status::standing(men)] += weight * reaction.stands;
    fate.status[status::kFellBack] += weight * reaction.falls_back;
    fate.status[status::kSurrendered] += weight * reaction.surrenders;
  }
  return fate;
}

}  // namespace killdice::exact
