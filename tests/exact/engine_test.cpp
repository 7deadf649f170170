#include "exact/engine.hpp"

#include <algorithm>
#include <atomic>
#include <thread>

#include "games/kinds.hpp"
#include "model/errors.hpp"
#include "support/catch.hpp"
#include "support/expected.hpp"
#include "support/settings.hpp"

namespace killdice {
namespace {

using testing::expression_of;
using testing::settings_with;

model::Scenario assault(const std::string& changes) {
  return settings_with(games::assault_kind(), changes).resolve();
}

model::Scenario barrage(const std::string& changes) {
  return settings_with(games::barrage_kind(), changes).resolve();
}

/// The expected answers have 12 digits, and leave out chances below 1e-15.
void check_close(std::vector<double> solved, std::vector<double> expected) {
  const std::size_t size = std::max(solved.size(), expected.size());
  solved.resize(size);
  expected.resize(size);
  for (std::size_t value = 0; value < size; ++value) {
    CAPTURE(value);
    CHECK_THAT(solved[value], WithinAbs(expected[value], 1e-12));
    CHECK_THAT(solved[value],
               WithinRel(expected[value], 1e-6) || WithinAbs(expected[value], 1e-15));
  }
}

/// The most dice, on the longest sheet, with squads armed in four different ways.
const std::string kHeaviest =
    " sheet.boxes=[5,10,15,20,25,30,35,100] dice.revolver=7 dice.rifle=8 dice.lmg=9 dice.hmg=10"
    " attacker.hmg=2 attacker.lmg=2 attacker.revolvers=1 support.squads=40 ";

/// Sixteen men who each run a risk of their own wherever the ranging ends, under as many different
/// numbers of bombs as there can be.
const std::string kHardestSixteen =
    "target.men=16 target.spacing=11 template.spacing=55 medium.inner=70 medium.outer=100 "
    "cover.canopy_chance=30 ranging.range=300 ranging.error=100 ranging.correction=100 "
    "ranging.max_moves=50 mortar.move_limit=51 medium.rate=4 mortar.tubes=12 mortar.rounds=200";

}  // namespace

TEST_CASE("the exact engine gives the expected odds of every assault and barrage") {
  int solved = 0;
  for (const testing::ExpectedCase& known : testing::expected_cases()) {
    const auto* expected = std::get_if<model::Odds>(&known.answer);
    if (expected == nullptr) continue;
    CAPTURE(known.name);
    const model::Odds odds = exact::solve(known.settings.resolve(), {});
    REQUIRE(odds.distributions.size() == expected->distributions.size());
    for (std::size_t metric = 0; metric < odds.distributions.size(); ++metric) {
      CAPTURE(known.settings.kind().metrics[metric].name);
      check_close(odds.distributions[metric].from_zero(),
                  expected->distributions[metric].from_zero());
    }
    REQUIRE(odds.items.size() == expected->items.size());
    check_close(odds.items, expected->items);
    ++solved;
  }
  CHECK(solved == 14);
}

TEST_CASE("a certainty is exactly 1, and nothing else is left") {
  const model::Odds wall = exact::solve(assault("fire.defender_hit=0"), {});
  CHECK(wall.distributions[games::assault_metric::attacker_killed] == model::Probabilities{1.0});
  CHECK(wall.distributions[games::assault_metric::stopped_by_fire] == model::Probabilities{1.0});

  const model::Odds all = exact::solve(barrage("medium.inner=99 medium.outer=99"), {});
  CHECK(all.distributions[games::barrage_metric::wiped_out] == model::Probabilities{0.0, 1.0});
  const model::Odds none = exact::solve(barrage("mortar.rounds=0"), {});
  CHECK(none.distributions[games::barrage_metric::killed] == model::Probabilities{1.0});
  CHECK(none.items == std::vector<double>(8));
}

TEST_CASE("a test on one metric adds up the values that fit it") {
  const model::Kind& kind = games::barrage_kind();
  const model::Odds odds = exact::solve(
      barrage(""),
      {expression_of(kind, "killed>=2 and killed<5 and killed!=3"), expression_of(kind, "miss<0")});
  const auto& killed = odds.distributions[games::barrage_metric::killed];
  const auto& between = odds.distributions[games::barrage_metric::count];
  CHECK_THAT(between[1], WithinRel(killed[2] + killed[4], 1e-14));
  CHECK_THAT(between[0], WithinRel(1 - killed[2] - killed[4], 1e-14));
  CHECK(odds.distributions.back() == model::Probabilities{1.0});
}

TEST_CASE("a refusal gives the reason and the engine to use") {
  const auto check_refused = [](const model::Scenario& scenario,
                                const model::Expressions& expressions, const std::string& reason) {
    CHECK_THROWS_AS(exact::solve(scenario, expressions), model::Refusal);
    try {
      exact::check_solvable(scenario, expressions);
      FAIL("it was not refused");
    } catch (const model::Refusal& refusal) {
      CHECK_THAT(refusal.problem().text, ContainsSubstring(reason));
      CHECK(refusal.problem().advice == model::Advice{model::Advice::Action::use_engine, "vector"});
    }
  };
  check_refused(model::Settings(games::town_kind()).resolve(), {}, "town");
  check_refused(assault(""),
                {expression_of(games::assault_kind(), "attacker_win==1 and defender_killed>0")},
                "joins several");
  check_refused(assault("attacker.squads=40 defender.squads=40 squad.men=12"), {},
                "40 squads against 40, with 12 men in each");
  check_refused(barrage("target.men=200 medium.outer=100"), {}, "200 men");
  check_refused(barrage(kHardestSixteen + " target.men=24 target.spacing=7"), {}, "too long");
}

TEST_CASE("the promised scenarios are within reach") {
  const std::string targeting = GENERATE("fire.targeting=spread", "fire.targeting=paired");
  const auto check_reached = [&](const std::string& changes) {
    CAPTURE(targeting, changes);
    CHECK_NOTHROW(exact::check_solvable(assault(changes + " " + targeting), {}));
  };
  for (const char* sheet : {"[100]", "[50,100]", "[9,9,9,100]", "[9,9,9,9,9,9,9,100]"}) {
    const std::string armed = kHeaviest + std::string("sheet.boxes=").append(sheet);
    check_reached(armed + " attacker.squads=10 defender.squads=2");
    check_reached(armed + " attacker.squads=6 defender.squads=4");
    check_reached(armed + " attacker.squads=3 defender.squads=2 squad.men=12");
  }
  check_reached("attacker.squads=10 defender.squads=6 defender.hmg=6");
  CHECK_NOTHROW(exact::check_solvable(barrage(kHardestSixteen), {}));
}

TEST_CASE("men who are out of reach cost nothing") {
  const model::Odds line = exact::solve(barrage("target.men=200"), {});
  const model::Odds middle = exact::solve(barrage("target.men=10"), {});
  check_close(line.distributions[games::barrage_metric::killed].from_zero(),
              middle.distributions[games::barrage_metric::killed].from_zero());
  CHECK(line.items.front() == 0);
}

TEST_CASE("threads that solve at once get the same bits") {
  const model::Scenario scenario = assault("attacker.squads=5 attacker.lmg=2");
  std::vector<model::Odds> answers(3);
  {
    std::vector<std::jthread> threads;
    threads.reserve(answers.size());
    for (auto& answer : answers) threads.emplace_back([&] { answer = exact::solve(scenario, {}); });
  }
  for (const auto& answer : answers) CHECK(answer == exact::solve(scenario, {}));
}

TEST_CASE("a solve that is stopped gives no answer") {
  const model::Scenario scenario =
      GENERATE(assault(kHeaviest + "attacker.squads=10"), barrage(kHardestSixteen));
  std::stop_source source;
  const std::jthread stopper([&] {
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
    source.request_stop();
  });
  CHECK_THROWS_AS(exact::solve(scenario, {}, source.get_token()), exact::Stopped);
}

TEST_CASE("solves take turns when together they would need too much memory") {
  const exact::Cost large = {.bytes = 5e8};
  std::atomic<bool> first_is_over = false;
  bool second_waited = false;
  std::jthread second;
  {
    const exact::MemoryLease first(large, {});
    const exact::MemoryLease small({.bytes = 1e6}, {});
    second = std::jthread([&] {
      const exact::MemoryLease lease(large, {});
      second_waited = first_is_over;
    });
    std::stop_source source;
    source.request_stop();
    CHECK_THROWS_AS(exact::MemoryLease(large, source.get_token()), exact::Stopped);
    std::this_thread::sleep_for(std::chrono::milliseconds(20));
    first_is_over = true;
  }
  second.join();
  CHECK(second_waited);
}

}  // namespace killdice
