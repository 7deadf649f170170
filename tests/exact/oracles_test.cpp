// The exact engine against slow ways to the same odds that share none of its method.
#include <bit>

#include "dice/distributions.hpp"
#include "exact/engine.hpp"
#include "games/kinds.hpp"
#include "reference/games.hpp"
#include "support/catch.hpp"
#include "support/settings.hpp"

namespace killdice {
namespace {

using dice::Distribution;

/// Dice that fall every way in turn, as an odometer counts. A d100 shows only 50 or 100, which is
/// the same as all its faces when every chance and limit is a multiple of 50.
class EveryThrow {
 public:
  int roll(int sides) {
    const int faces = sides == kHundred ? 2 : sides;
    if (thrown_ == throws_.size()) throws_.push_back({1, faces});
    chance_ /= faces;
    return throws_[thrown_++].face * (sides / faces);
  }

  /// Of the throws since the last `next`.
  double chance() const { return chance_; }

  bool next() {
    while (!throws_.empty() && throws_.back().face == throws_.back().faces) throws_.pop_back();
    if (throws_.empty()) return false;
    ++throws_.back().face;
    thrown_ = 0;
    chance_ = 1;
    return true;
  }

 private:
  static constexpr int kHundred = 100;
  struct Throw {
    int face;
    int faces;
  };
  std::vector<Throw> throws_;
  std::size_t thrown_ = 0;
  double chance_ = 1;
};

std::vector<Distribution> play_every_way(const games::Assault& assault) {
  reference::AssaultGame game(assault);
  reference::NoLog log;
  EveryThrow dice;
  std::vector<Distribution> metrics(games::assault_metric::count);
  do {
    const auto values = game.play(dice, log);
    for (std::size_t metric = 0; metric < metrics.size(); ++metric) {
      if (std::ssize(metrics[metric]) <= values[metric]) metrics[metric].resize(values[metric] + 1);
      metrics[metric][values[metric]] += dice.chance();
    }
  } while (dice.next());
  return metrics;
}

/// The chance of each set of dead men, one bit a man, after a burst at `place`.
Distribution after_burst(Distribution dead, const games::Barrage& barrage,
                         const games::Ground& ground, games::Point place, bool in_air) {
  for (std::size_t man = 0; man < ground.men.size(); ++man) {
    const int fails = barrage.save.needed(in_air, ground.zone(place, ground.men[man])) - 1;
    const std::size_t bit = std::size_t{1} << man;
    for (std::size_t set = 0; fails > 0 && set < dead.size(); ++set) {
      if ((set & bit) != 0) continue;
      dead[set | bit] += dead[set] * fails / games::kSaveSides;
      dead[set] *= static_cast<double>(games::kSaveSides - fails) / games::kSaveSides;
    }
  }
  return dead;
}

/// Follows every set of men bomb by bomb. Nothing is subtracted, so every digit of a tail is right.
Distribution follow_every_set(const games::Barrage& barrage) {
  const games::Ground ground = games::lay_out(barrage);
  Distribution dead(std::size_t{1} << ground.men.size());
  dead[0] = 1;
  for (int bomb = 0; bomb < barrage.mortar.rounds; ++bomb) {
    Distribution next(dead.size());
    for (int spot = 0; spot < games::kSpots; ++spot) {
      const games::Point place = ground.landing(spot, 0);
      const int air = ground.in_cover(place) ? 100 : barrage.cover.canopy_chance;
      for (const bool in_air : {false, true}) {
        const double chance = ground.ways[spot] * (in_air ? air : 100 - air) / 100.0;
        if (chance == 0) continue;
        const Distribution after = after_burst(dead, barrage, ground, place, in_air);
        for (std::size_t set = 0; set < dead.size(); ++set) {
          next[set] += after[set] * chance / ground.total_ways();
        }
      }
    }
    dead = next;
  }
  return dead;
}

/// An impossible value must be exactly 0, and any other right to its tenth digit.
void check_every_digit(const Distribution& solved, Distribution expected) {
  REQUIRE(solved.size() <= expected.size());
  for (std::size_t value = 0; value < expected.size(); ++value) {
    CAPTURE(value);
    CHECK_THAT(value < solved.size() ? solved[value] : 0, WithinRel(expected[value], 1e-10));
  }
}

}  // namespace

TEST_CASE("a tiny assault has the odds of playing it every possible way") {
  const std::string coins =
      "fire.sides=2 fire.attacker_hit=1 fire.defender_hit=1 fire.spot_chance=50 melee.sides=2 "
      "melee.ties=defender reaction.fall_back_above=50 reaction.loser=50 sheet.boxes=[50,100] "
      "dice.revolver=0 dice.grenade=1 support.squads=0 defender.hmg=0 attacker.grenades=0 "
      "defender.grenades=0 squad.men=1 ";
  const std::string targeting = GENERATE("fire.targeting=spread ", "fire.targeting=paired ");
  const std::string changes = GENERATE(
      "attacker.squads=2 support.squads=1",
      "attacker.squads=3 sheet.boxes=[100] melee.ties=attacker reaction.loser_per_squad=true",
      "squad.men=2 attacker.squads=2 defender.squads=1 attacker.revolvers=4 attacker.grenades=1 "
      "reaction.per_man_lost=50 reaction.fall_back_above=100 reaction.surrender_above=150",
      "attacker.squads=1 defender.squads=3 defender.revolvers=2 defender.grenades=1 "
      "grenades.opening_fire=true support.squads=2 reaction.surrender_above=50");
  CAPTURE(targeting, changes);
  const model::Scenario scenario =
      testing::settings_with(games::assault_kind(), coins + targeting + changes).resolve();
  const auto expected = play_every_way(std::get<games::Assault>(games::rules_of(scenario)));
  const model::Odds odds = exact::solve(scenario, {});
  for (std::size_t metric = 0; metric < expected.size(); ++metric) {
    CAPTURE(scenario.kind->metrics[metric].name);
    check_every_digit(odds.distributions[metric].from_zero(), expected[metric]);
  }
}

TEST_CASE("a barrage has the odds of following every set of men, far into the tails") {
  const std::string changes = GENERATE(
      "target.men=16 target.formation=block mortar.rounds=2",
      "target.men=12 target.formation=block mortar.rounds=4 mortar.calibre=light",
      "target.men=9 target.spacing=0.7 mortar.rounds=3 cover.canopy_chance=100 save.air_outer=2",
      "target.men=6 mortar.rounds=200 cover.canopy_chance=35 cover.circles=[[1,0,1.5]]",
      "target.men=6 target.spacing=0 mortar.rounds=2 save.ground_outer=1",
      "target.positions=[[0,0],[0,0],[0,0],[1,2],[1,2],[9,9]] mortar.rounds=3");
  CAPTURE(changes);
  const model::Scenario scenario =
      testing::settings_with(games::barrage_kind(), "ranging.registered=true " + changes).resolve();
  const model::Odds odds = exact::solve(scenario, {});

  const Distribution dead = follow_every_set(std::get<games::Barrage>(games::rules_of(scenario)));
  Distribution killed(odds.items.size() + 1);
  Distribution men(odds.items.size());
  for (std::size_t set = 0; set < dead.size(); ++set) {
    killed[std::popcount(set)] += dead[set];
    for (std::size_t man = 0; man < men.size(); ++man) men[man] += dead[set] * (set >> man & 1);
  }
  check_every_digit(odds.distributions[games::barrage_metric::killed].from_zero(), killed);
  check_every_digit(odds.items, men);
}

}  // namespace killdice
