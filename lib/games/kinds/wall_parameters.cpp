#include "games/kinds/wall_parameters.hpp"

#include <fmt/core.h>

#include "model/errors.hpp"
#include "model/wording.hpp"

namespace killdice::games {

void check_weapons(const std::string& key, const Group& group, const WallRules& wall) {
  const int men = group.squads * wall.squad_men;
  if (group.hmg + group.lmg + group.revolvers <= men) return;
  std::vector<std::string> issued;
  for (const auto& [weapon, count] :
       {std::pair("hmg", group.hmg), {"lmg", group.lmg}, {"revolvers", group.revolvers}}) {
    if (count > 0) issued.push_back(fmt::format("{}.{} = {}", key, weapon, count));
  }
  const bool one = issued.size() == 1;
  throw Conflict(fmt::format("{} {} more than the {} of {}; lower {} or raise {}.squads",
                             list_of(issued, "and"), one ? "is" : "come to",
                             count_of(men, "man", "men"), count_of(group.squads, "squad"),
                             one ? "it" : "them", key));
}

void check_hit_numbers(const FireRules& fire) {
  for (const auto& [side, hit] :
       {std::pair("attacker", fire.attacker_hit), {"defender", fire.defender_hit}}) {
    if (hit <= fire.sides) continue;
    throw Conflict(
        fmt::format("fire.{}_hit = {} is more than fire.sides = {}; lower it or raise fire.sides",
                    side, hit, fire.sides));
  }
}

}  // namespace killdice::games
