#include "exact/wall/fire.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include "exact/wall/squad.hpp"

namespace killdice::exact {
namespace {

int all_dice(const Firers& firers) { return std::accumulate(firers.begin(), firers.end(), 0); }

Deal deal_paired(const games::WallRules& wall, const Firers& firers, int targets) {
  Deal deal;
  for (const int dice : pair_off(firers, targets)) {
    const Distribution hits = binomial(dice, wall.fire.defender_hit, wall.fire.sides);
    deal.push_back({{!deal.empty(), true, capped(hits, sheet_size(wall))}});
  }
  return deal;
}

/// The totals that go `rounds` whole times round the targets. Empty if none of them can occur.
Deal deal_spread(const Distribution& hits, int rounds, int targets) {
  Deal deal(targets);
  bool runs_out_later = false;
  for (int target = targets - 1; target >= 0; --target) {
    const int sum = rounds * targets + target;
    const double runs_out_here = sum < std::ssize(hits) ? hits[sum] : 0;
    if (runs_out_later) deal[target].push_back({false, false, only(rounds + 1)});
    if (runs_out_here > 0) deal[target].push_back({false, true, only(rounds, runs_out_here)});
    if (target > 0) deal[target].push_back({true, true, only(rounds)});
    runs_out_later = runs_out_later || runs_out_here > 0;
  }
  return runs_out_later ? deal : Deal{};
}

}  // namespace

DefendersFire defenders_fire(const games::Assault& assault, bool spotted) {
  const games::WallRules& wall = assault.wall;
  const int held = assault.defender.grenades;
  DefendersFire fire;
  for (const games::Loadout& loadout : games::deal_weapons(assault.defender, wall)) {
    const auto fire_with = [&](int grenades) {
      return games::firepower(loadout, wall.squad_men, grenades, wall);
    };
    const auto opening =
        spotted ? fire_with(wall.grenades.opening_fire ? held : 0) : games::Firepower{};
    const auto close = fire_with(held - opening.grenades_thrown);
    fire.opening.push_back(opening.dice);
    fire.close.push_back(close.dice);
    fire.opening_grenades += opening.grenades_thrown;
    fire.close_grenades += close.grenades_thrown;
  }
  return fire;
}

Firepowers attackers_firepower(const games::Assault& assault) {
  Firepowers squads;
  for (const games::Loadout& loadout : games::deal_weapons(assault.attacker, assault.wall)) {
    auto& by_men = squads.emplace_back();
    for (int men = 0; men <= assault.wall.squad_men; ++men) {
      by_men.push_back(games::firepower(loadout, men, assault.attacker.grenades, assault.wall));
    }
  }
  return squads;
}

std::vector<int> pair_off(const Firers& firers, int targets, int first) {
  std::vector<int> aimed(targets);
  for (const int dice : firers) aimed[first++ % targets] += dice;
  return aimed;
}

std::vector<Deal> deal_hits(const games::WallRules& wall, const Firers& firers, int targets) {
  if (targets == 0) return {Deal{}};
  if (wall.fire.targeting == games::Targeting::paired) return {deal_paired(wall, firers, targets)};
  const Distribution hits =
      capped(binomial(all_dice(firers), wall.fire.defender_hit, wall.fire.sides),
             targets * sheet_size(wall));
  std::vector<Deal> deals;
  for (int rounds = 0; rounds * targets < std::ssize(hits); ++rounds) {
    Deal deal = deal_spread(hits, rounds, targets);
    if (!deal.empty()) deals.push_back(std::move(deal));
  }
  return deals;
}

AttackersFire::AttackersFire(const games::Assault& assault)
    : wall_(assault.wall), targets_(assault.defender.squads) {
  for (const games::Loadout& loadout : games::deal_weapons(assault.support, wall_)) {
    support_.push_back(games::firepower(loadout, wall_.squad_men, 0, wall_).dice);
  }
  support_hits_ = capped(hits_of(all_dice(support_)), targets_ * sheet_size(wall_));
}

std::map<Volley, double> AttackersFire::volleys(const Firers& living) const {
  if (living.empty()) return {{Volley(targets_), 1.0}};  // the support holds its fire too
  return wall_.fire.targeting == games::Targeting::spread ? spread_volleys(living)
                                                          : paired_volleys(living);
}

Distribution AttackersFire::hits(int entry) const {
  return wall_.fire.targeting == games::Targeting::spread ? only(entry) : hits_of(entry);
}

Distribution AttackersFire::hits_of(int dice) const {
  return binomial(dice, wall_.fire.attacker_hit, wall_.fire.sides);
}

std::map<Volley, double> AttackersFire::spread_volleys(const Firers& living) const {
  Distribution hits = support_hits_;
  for (const int dice : living) {
    Distribution squad = only(0, chance_against(wall_.fire.assault_chance));
    add_scaled(squad, hits_of(dice), chance_of(wall_.fire.assault_chance));
    hits = capped(dice::convolve(squad, hits), targets_ * sheet_size(wall_));
  }
  std::map<Volley, double> volleys;
  Volley volley(targets_);
  for (std::size_t sum = 0; sum < hits.size(); ++sum) {
    if (hits[sum] > 0) volleys.emplace_hint(volleys.end(), volley, hits[sum]);
    ++volley[sum % targets_];
  }
  return volleys;
}

std::map<Volley, double> AttackersFire::paired_volleys(const Firers& living) const {
  const double fires = chance_of(wall_.fire.assault_chance);
  const double holds = chance_against(wall_.fire.assault_chance);
  // By the dice aimed so far and the target that is next.
  std::map<std::pair<Volley, int>, double> aims = {{{Volley(targets_), 0}, 1.0}};
  for (const int dice : living) {
    decltype(aims) after;
    for (const auto& [aim, chance] : aims) {
      if (holds > 0) after[aim] += chance * holds;
      if (fires == 0) continue;
      Volley volley = aim.first;
      volley[aim.second] += dice;
      after[{std::move(volley), (aim.second + 1) % targets_}] += chance * fires;
    }
    aims = std::move(after);
  }
  std::map<Volley, double> volleys;
  for (const auto& [aim, chance] : aims) {
    Volley volley = pair_off(support_, targets_, aim.second);
    for (int target = 0; target < targets_; ++target) volley[target] += aim.first[target];
    volleys[std::move(volley)] += chance;
  }
  return volleys;
}

}  // namespace killdice::exact
