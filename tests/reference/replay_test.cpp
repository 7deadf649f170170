#include "reference/replay.hpp"

#include "games/kinds.hpp"
#include "reference/dice.hpp"
#include "reference/engine.hpp"
#include "script.hpp"
#include "support/catch.hpp"
#include "support/settings.hpp"

namespace killdice::reference {
namespace {

constexpr std::uint64_t kSeed = 7;

TEST_CASE("the dice of an address never change") {
  // If Boost ever throws otherwise, old seeds give new counts: keep its old algorithm, or raise
  // dice::kStream.
  RandomDice dice({.seed = 1});
  std::uint64_t faces = 0;
  double draws = 0;
  for (int turn = 0; turn < 100'000; ++turn) {
    faces = faces * 31 + dice.roll(2 + turn % 99);
    draws += dice.normal();
  }
  CHECK(faces == 0x7e0448e3ed21b423);
  CHECK_THAT(draws, WithinAbs(-98.0056045, 1e-6));
}

TEST_CASE("replayed trials are the very ones that a run counts") {
  const model::Kind& kind = *GENERATE(from_range(games::all_kinds()));
  const std::uint64_t block = GENERATE(0, 1'000'000'000);
  const model::Scenario scenario = scenario_of(kind, {});
  const auto sampler = prepare(scenario, {});

  model::Tally replayed = scenario.empty_tally({});
  for (std::uint64_t trials = 1; trials <= 30; ++trials) {
    const std::uint64_t trial = block * sampler->block_trials() + trials - 1;
    replayed.add_trial(replay(scenario, kSeed, trial).metrics);
    model::Tally counted = scenario.empty_tally({});
    sampler->play({.seed = kSeed, .block = block}, trials, counted);
    REQUIRE(replayed.histograms == counted.histograms);
  }
}

TEST_CASE("a search finds the first trial of its block that fits") {
  const model::Scenario scenario = scenario_of(games::assault_kind(), {});
  const auto at_least = [](int men) {
    return testing::expression_of(games::assault_kind(),
                                  "defender_killed >= " + std::to_string(men));
  };
  const std::uint64_t start = 3 * prepare(scenario, {})->block_trials();
  const std::uint64_t found = find_in_block(scenario, kSeed, 3, at_least(4)).value();
  REQUIRE(found > start);
  for (std::uint64_t trial = start; trial <= found; ++trial) {
    CHECK((replay(scenario, kSeed, trial).metrics[games::assault_metric::defender_killed] >= 4) ==
          (trial == found));
  }
  CHECK_FALSE(find_in_block(scenario, kSeed, 3, at_least(7)));
}

TEST_CASE("blocks shrink for costly scenarios") {
  const auto block_of = [](const model::Kind& kind, const Changes& changes) {
    return prepare(scenario_of(kind, changes), {})->block_trials();
  };
  const Changes horde = {{"squad.men", 12}, {"dice.rifle", 10}, {"attacker.squads", 40}};
  CHECK(block_of(games::assault_kind(), {}) == 4096);
  CHECK(block_of(games::assault_kind(), horde + Changes{{"defender.squads", 40}}) == 512);
  CHECK(block_of(games::town_kind(), {}) == 512);
  CHECK(block_of(games::town_kind(),
                 horde + Changes{{"defender.squads", 36}, {"town.turns", 200}}) == 1);
  CHECK(block_of(games::barrage_kind(), {}) == 4096);
  CHECK(block_of(games::barrage_kind(),
                 {{"target.men", 200}, {"mortar.rounds", 200}, {"mortar.tubes", 12}}) == 8);
}

}  // namespace
}  // namespace killdice::reference
