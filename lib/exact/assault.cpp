#include <fmt/core.h>

#include <map>
#include <utility>

#include "exact/built_ins.hpp"
#include "exact/chances.hpp"
#include "exact/wall/charge.hpp"
#include "exact/wall/side.hpp"
#include "model/wording.hpp"

namespace killdice::exact {
namespace {

/// The defenders under each volley that the attackers may fire.
class Garrison {
 public:
  Garrison(const games::Assault& assault, const std::stop_token& stop)
      : wall_(assault.wall),
        fire_(assault),
        side_(assault.wall, assault.defender.squads, assault.attacker.squads,
              games::Ties::defender),
        stop_(stop) {}

  /// Notes an attack by `firers` that ends with `attackers` men standing, and gives the defenders'
  /// standing men under its fire.
  Distribution face(const Firers& firers, const Distribution& attackers) {
    Distribution defenders;
    for (const auto& [volley, chance] : fire_.volleys(firers)) {
      check_stop(stop_);
      StandingMen& men = by_volley_[volley];
      if (men.defenders.empty()) men.defenders = side_.rosters().standing_men(line_under(volley));
      add_scaled(men.attackers, attackers, chance);
      add_scaled(defenders, men.defenders, chance);
    }
    return defenders;
  }

  SideResult finish() {
    // Each line is worked out a second time, because there can be too many to keep.
    for (const auto& [volley, men] : by_volley_) side_.add(line_under(volley), men.attackers);
    return side_.finish(stop_);
  }

 private:
  struct StandingMen {
    /// Given the volley.
    Distribution defenders;
    /// Together with the volley.
    Distribution attackers;
  };

  const Fate& fate_under(int entry) {
    const auto [known, is_new] = fates_.try_emplace(entry);
    if (is_new) known->second = fate_of(wall_, take_hits(wall_, only(0), fire_.hits(entry)));
    return known->second;
  }

  Line line_under(const Volley& volley) {
    Line line = Line::start(1);
    for (const int entry : volley) {
      check_stop(stop_);
      Line longer;
      side_.rosters().extend(line, fate_under(entry), longer);
      line = std::move(longer);
    }
    return line;
  }

  const games::WallRules& wall_;
  AttackersFire fire_;
  Side side_;
  const std::stop_token& stop_;
  std::map<int, Fate> fates_;
  std::map<Volley, StandingMen> by_volley_;
};

model::Odds to_odds(const SideResult& attack, const SideResult& defence,
                    const Distribution& defenders_grenades) {
  using namespace games::assault_metric;
  const double taken = attack.unopposed + attack.won_melee;
  const double held = attack.driven_off + attack.lost_melee;
  std::vector<Distribution> metrics(count);
  metrics[attacker_win] = {held, taken};
  metrics[taken_by_fire] = {held + attack.won_melee, attack.unopposed};
  metrics[taken_in_melee] = {held + attack.unopposed, attack.won_melee};
  metrics[stopped_by_fire] = {taken + attack.lost_melee, attack.driven_off};
  metrics[held_in_melee] = {taken + attack.driven_off, attack.lost_melee};
  metrics[attacker_killed] = attack.killed;
  metrics[defender_killed] = defence.killed;
  metrics[attacker_fell_back] = attack.fell_back;
  metrics[defender_fell_back] = defence.fell_back;
  metrics[attacker_surrendered] = attack.surrendered;
  metrics[defender_surrendered] = defence.surrendered;
  metrics[attacker_grenades_used] = attack.grenades;
  metrics[defender_grenades_used] = defenders_grenades;
  return {{metrics.begin(), metrics.end()}, {}};
}

model::Odds solve_assault(const games::Assault& assault, const std::stop_token& stop) {
  Side attackers(assault.wall, assault.attacker.squads, assault.defender.squads,
                 games::Ties::attacker);
  const Charge charge = work_out_charge(assault, attackers.rosters(), stop);
  Garrison garrison(assault, stop);
  for (const auto& [firers, line] : charge.lines) {
    attackers.add(line, garrison.face(firers, attackers.rosters().standing_men(line)));
  }
  return to_odds(attackers.finish(stop), garrison.finish(), charge.defenders_grenades);
}

}  // namespace

Problem problem_of(const games::Assault& assault) {
  const Cost cost = estimate_cost(assault);
  check_affordable(
      cost, fmt::format("{} against {}, with {} in each,",
                        model::count_of(assault.attacker.squads, "squad"), assault.defender.squads,
                        model::count_of(assault.wall.squad_men, "man", "men")));
  return {cost, [&assault](const std::stop_token& stop) { return solve_assault(assault, stop); }};
}

}  // namespace killdice::exact
