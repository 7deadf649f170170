#include "exact/wall/charge.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "exact/cost.hpp"

namespace killdice::exact {
namespace {

/// Whether the odd hits have run out in the opening fire, and whether in the close fire.
constexpr int kPhases = 4;
constexpr int phase(bool opening, bool close) { return (opening ? 2 : 0) + (close ? 1 : 0); }

/// The first few squads, by the dice of those alive for the close fire and by phase.
using Prefixes = std::map<Firers, std::array<Line, kPhases>>;

/// One way for a squad to come through the opening fire.
struct Opening {
  const Share* share;
  int men;
  Distribution circled;
};

/// One way for a squad to come through both volleys.
struct Passage {
  int from_phase;
  int to_phase;
  /// After the opening fire.
  int men;
  Fate fate;
};

std::vector<Opening> list_openings(const games::WallRules& wall, const std::vector<Share>& shares) {
  std::vector<Opening> openings;
  for (const Share& share : shares) {
    const Distribution circled = take_hits(wall, only(0), share.hits);
    for (int boxes = 0; boxes < std::ssize(circled); ++boxes) {
      if (circled[boxes] == 0) continue;
      const int men = men_left(wall, boxes);
      if (openings.empty() || openings.back().share != &share || openings.back().men != men) {
        openings.push_back({&share, men, {}});
      }
      add_at(openings.back().circled, boxes, circled[boxes]);
    }
  }
  std::stable_sort(openings.begin(), openings.end(),
                   [](const Opening& a, const Opening& b) { return a.men < b.men; });
  return openings;
}

/// Goes along the assault squads one at a time, for each deal of the opening fire, each number of
/// squads that may live through it and each deal of the close fire among so many.
class Walk {
 public:
  Walk(const games::Assault& assault, const Rosters& rosters, const std::stop_token& stop)
      : assault_(assault),
        wall_(assault.wall),
        squads_(assault.attacker.squads),
        firepower_(attackers_firepower(assault)),
        rosters_(rosters),
        stop_(stop) {}

  void add_spotting(bool spotted, double chance) {
    if (chance == 0) return;
    const DefendersFire fire = defenders_fire(assault_, spotted);
    std::vector<std::vector<Deal>> close_deals(squads_ + 1);
    for (const Deal& opening : deal_hits(wall_, fire.opening, squads_)) {
      for (int living = open_fire(opening); living <= squads_; ++living) {
        if (close_deals[living].empty()) close_deals[living] = deal_hits(wall_, fire.close, living);
        const int grenades = fire.opening_grenades + (living > 0 ? fire.close_grenades : 0);
        for (const Deal& close : close_deals[living]) keep(walk(close, chance), grenades);
      }
    }
  }

  Charge take_result() { return std::move(charge_); }

 private:
  /// Notes what a deal can do to each squad, and gives the number that it cannot wipe out.
  int open_fire(const Deal& deal) {
    openings_.clear();
    int safe = 0;
    for (const std::vector<Share>& shares : deal) {
      openings_.push_back(list_openings(wall_, shares));
      safe += openings_.back().front().men > 0 ? 1 : 0;
    }
    return safe;
  }

  /// The squad's passages, fewest men first, when `ahead` of those before it are targets of the
  /// close fire. Only those are listed that can end with as many targets as the deal has.
  std::vector<Passage> list_passages(int squad, int ahead, const Deal& close) const {
    const int targets_to_come = static_cast<int>(close.size()) - ahead;
    std::vector<Passage> passages;
    for (const Opening& opening : openings_[squad]) {
      const auto add = [&](bool close_before, bool close_after, const Fate& fate) {
        passages.push_back({phase(opening.share->ran_out_before, close_before),
                            phase(opening.share->ran_out_after, close_after), opening.men, fate});
      };
      if (opening.men == 0 && targets_to_come < squads_ - squad) {
        const Fate dead = fate_of(wall_, opening.circled);
        for (const bool ran_out : {false, true}) add(ran_out, ran_out, dead);
      }
      if (opening.men == 0 || targets_to_come == 0) continue;
      const int grenades = firepower_[squad][opening.men].grenades_thrown;
      for (const Share& share : close[ahead]) {
        const Distribution circled = take_hits(wall_, opening.circled, share.hits);
        add(share.ran_out_before, share.ran_out_after,
            fate_of(wall_, circled, grenades, wall_.fire.assault_chance));
      }
    }
    return passages;
  }

  Firers with_squad(Firers firers, int squad, int men) const {
    if (men == 0) return firers;
    const int dice = firepower_[squad][men].dice;
    const bool order_matters = wall_.fire.targeting == games::Targeting::paired;
    firers.insert(
        order_matters ? firers.end() : std::upper_bound(firers.begin(), firers.end(), dice), dice);
    return firers;
  }

  Prefixes add_squad(Prefixes prefixes, int squad, const Deal& close) const {
    Prefixes longer;
    std::vector<std::vector<Passage>> passages(squad + 1);
    for (; !prefixes.empty(); prefixes.erase(prefixes.begin())) {
      const auto& [firers, lines] = *prefixes.begin();
      const int ahead = static_cast<int>(firers.size());
      if (passages[ahead].empty()) passages[ahead] = list_passages(squad, ahead, close);
      std::array<Line, kPhases>* into = nullptr;
      int men = 0;
      for (const Passage& passage : passages[ahead]) {
        if (lines[passage.from_phase].empty()) continue;
        check_stop(stop_);
        if (into == nullptr || passage.men != men) {
          men = passage.men;
          into = &longer[with_squad(firers, squad, men)];
        }
        rosters_.extend(lines[passage.from_phase], passage.fate, (*into)[passage.to_phase]);
      }
    }
    return longer;
  }

  Prefixes walk(const Deal& close, double chance) const {
    Prefixes prefixes;
    prefixes[{}][phase(false, false)] = Line::start(chance);
    for (int squad = 0; squad < squads_; ++squad) {
      prefixes = add_squad(std::move(prefixes), squad, close);
    }
    return prefixes;
  }

  void keep(Prefixes&& whole, int defenders_grenades) {
    for (auto& [firers, lines] : whole) {
      for (Line& line : lines) {
        if (line.empty()) continue;
        add_at(charge_.defenders_grenades, defenders_grenades, total(line.killed));
        charge_.lines[firers].merge(std::move(line));
      }
    }
  }

  const games::Assault& assault_;
  const games::WallRules& wall_;
  const int squads_;
  const Firepowers firepower_;
  const Rosters& rosters_;
  const std::stop_token& stop_;
  /// For each squad, under the deal of the opening fire that is being walked.
  std::vector<std::vector<Opening>> openings_;
  Charge charge_;
};

}  // namespace

Charge work_out_charge(const games::Assault& assault, const Rosters& rosters,
                       const std::stop_token& stop) {
  Walk walk(assault, rosters, stop);
  walk.add_spotting(false, chance_against(assault.wall.fire.spot_chance));
  walk.add_spotting(true, chance_of(assault.wall.fire.spot_chance));
  return walk.take_result();
}

}  // namespace killdice::exact
