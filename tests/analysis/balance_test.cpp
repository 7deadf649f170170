#include "analysis/balance.hpp"

#include <algorithm>
#include <cmath>

#include "executors.hpp"
#include "model/errors.hpp"
#include "support/catch.hpp"

namespace killdice::analysis {
namespace {

using testing::Coverage;
using testing::OddsExecutor;
using testing::toy_axis;
using testing::wall;
using testing::whole_axis;

BalanceQuestion small_walls() {
  return {.settings = model::Settings(wall()),
          .tune = {whole_axis(wall(), "attacker.squads", 1, 3),
                   whole_axis(wall(), "defender.squads", 1, 2),
                   whole_axis(wall(), "defender.hmg", 0, 4),
                   whole_axis(wall(), "defender.grenades", 0, 1)},
          .goals = {Goal::near({}, 0.5)},
          .top = 3};
}

BalanceQuestion toy_question(int steps, double target) {
  return {.settings = model::Settings(testing::toy_kind()),
          .tune = {toy_axis("x", 0, 1, steps)},
          .goals = {Goal::near({testing::kToyChance}, target)}};
}

std::vector<std::size_t> cells_of(const Balance& found) {
  std::vector<std::size_t> cells;
  for (const Finalist& finalist : found.finalists) cells.push_back(finalist.cell);
  return cells;
}

TEST_CASE("With exact odds, balance lists the nearest settings and skips those that do not fit") {
  const BalanceQuestion question = small_walls();
  const Grid grid = balance_grid(question);
  std::vector<double> gaps;
  for (std::size_t cell = 0; cell < grid.size(); ++cell) {
    const bool fits = grid.step(cell, 1) > 0 || grid.step(cell, 2) <= 3;
    if (fits) gaps.push_back(std::abs(testing::exact_mean(grid.settings(cell)) - 0.5));
  }
  std::sort(gaps.begin(), gaps.end());

  OddsExecutor executor;
  const Balance found = balance(question, executor);
  CHECK(found.settings == gaps.size());
  CHECK(found.skipped == 6);
  CHECK_THAT(found.first_skip.text, ContainsSubstring("defender.hmg = 4"));
  CHECK(found.trials == 0);
  REQUIRE(found.finalists.size() == 3);
  for (std::size_t i = 0; i < 3; ++i) {
    CHECK(std::abs(found.finalists[i].goals[0].gap) == gaps[i]);
    CHECK(found.finalists[i].within == (gaps[i] <= 0.02 ? Verdict::inside : Verdict::outside));
  }
}

TEST_CASE("The finalists' intervals all cover their exact odds at once") {
  constexpr int kRepeats = 300;

  BalanceQuestion question = small_walls();
  question.effort.trials = 1000;
  const Grid grid = balance_grid(question);
  Coverage all;
  for (int seed = 1; seed <= kRepeats; ++seed) {
    EngineExecutor executor = testing::vector_player(seed);
    const Balance found = balance(question, executor);
    bool held = true;
    for (const Finalist& finalist : found.finalists) {
      const double truth = testing::exact_mean(grid.settings(finalist.cell));
      held &= judge(finalist.estimate().interval, {truth, truth}) != Verdict::outside;
    }
    all.add(held);
  }
  CHECK(all.share() >= Coverage::least_share(kRepeats));
  CHECK(all.share() < 1);
}

TEST_CASE("The luckiest of many equal settings is not taken at its word") {
  constexpr int kRepeats = 200;
  BalanceQuestion question = toy_question(100, 0.5);
  question.top = GENERATE(1, 10);
  question.effort.trials = 256;
  const auto flat =
      testing::toy_odds(testing::kToyChance, [](double, double, double) { return 0.4; });
  Coverage winners;
  for (int seed = 1; seed <= kRepeats; ++seed) {
    OddsExecutor executor(seed, OddsExecutor::Dice::unrelated, flat);
    winners.add(*balance(question, executor).finalists.front().estimate().interval, 0.4);
  }
  CAPTURE(question.top);
  CHECK(winners.share() >= Coverage::least_share(kRepeats));
}

TEST_CASE("Balance finds a lone fair setting among hopeless ones, and drops those early") {
  BalanceQuestion question = toy_question(500, 0.5);
  question.top = 1;
  const auto spike = [](double x, double, double) {
    return std::abs(x - 0.701) < 1e-9 ? 0.5 : (x < 0.4 ? 1.0 : 0.2 * x);
  };
  OddsExecutor executor(1, OddsExecutor::Dice::unrelated,
                        testing::toy_odds(testing::kToyChance, spike));
  const Balance found = balance(question, executor);
  CHECK(cells_of(found) == std::vector<std::size_t>{350});
  CHECK(found.finalists[0].within == Verdict::inside);
  CHECK(found.trials < 2 * *found.finalists[0].estimate().trials);
}

TEST_CASE("A setting is worth what its best plan gets against the best reply") {
  // Plan y = 0.5 is safest. Plan y = 1.5 does better against one reply and worse against the other.
  const auto game = [](double x, double y, double z) {
    return 0.5 * x + (y < 1 ? 0.2 + 0.05 * z : (z < 1 ? 0.45 : 0.1));
  };
  BalanceQuestion question = toy_question(10, 0.5);
  question.top = 1;
  const auto odds = testing::toy_odds(testing::kToyChance, game);
  OddsExecutor exact(odds);
  OddsExecutor dice(1, OddsExecutor::Dice::unrelated, odds);
  Executor& executor = GENERATE(true, false) ? exact : dice;
  const auto chosen = [&] {
    return balance_grid(question).values(balance(question, executor).finalists[0].cell);
  };

  question.max_over = {toy_axis("y", 0, 2, 2)};
  question.min_over = {toy_axis("z", 0, 2, 2)};
  CHECK(chosen() == std::vector<model::Value>{0.55, 0.5, 0.5});
  question.min_over.clear();
  question.goals = {Goal::near({testing::kToyChance}, 0.525)};
  CHECK(chosen() == std::vector<model::Value>{0.15, 1.5});
  std::swap(question.max_over, question.min_over);
  CHECK(chosen() == std::vector<model::Value>{0.65, 0.5});
}

TEST_CASE("A setting is left out if the engine refuses one of its plans") {
  BalanceQuestion question = toy_question(2, 0.25);
  question.max_over = {toy_axis("y", 0, 2, 2)};
  OddsExecutor executor(testing::toy_odds(testing::kToyChance, [](double x, double y, double) {
    if (x < 0.5 && y > 1) throw model::Refusal("too large", "vector");
    return x;
  }));
  const Balance found = balance(question, executor);
  CHECK(cells_of(found) == std::vector<std::size_t>{2});
  CHECK((found.settings == 1 && found.refused == 1));
}

TEST_CASE("A search of 1,560 walls takes under a twentieth of a sweep's trials") {
  BalanceQuestion question = small_walls();
  question.tune = {
      whole_axis(wall(), "attacker.squads", 1, 10), whole_axis(wall(), "defender.squads", 1, 6),
      whole_axis(wall(), "defender.hmg", 0, 6), whole_axis(wall(), "defender.grenades", 0, 3)};
  question.top = kUsualFinalists;
  EngineExecutor executor = testing::vector_player(1);
  const Balance found = balance(question, executor);
  CHECK(found.settings == 1560);
  CHECK(found.trials * 20 < found.settings * *found.finalists[0].estimate().trials);
}

TEST_CASE("Balance says which tuned parameters did nothing") {
  BalanceQuestion question = toy_question(4, 0.5);
  question.tune.push_back(toy_axis("y", 0, 1, 3));
  OddsExecutor executor(
      1, OddsExecutor::Dice::shared,
      testing::toy_odds(testing::kToyChance, [](double x, double, double) { return x; }));
  CHECK(balance(question, executor).idle_axes == std::vector<std::size_t>{1});
}

TEST_CASE("A question that balance cannot answer is refused") {
  CHECK_THROWS_WITH(require_answerable(toy_question(4, 1.5), {}), ContainsSubstring("from 0 to 1"));
  BalanceQuestion huge = toy_question(1001, 0.5);
  huge.max_over = {toy_axis("y", 0, 1, 1000)};
  CHECK_THROWS_WITH(require_answerable(huge, {}), ContainsSubstring("too large"));

  BalanceQuestion none_fit = small_walls();
  none_fit.settings.set("attacker.hmg", 10);
  OddsExecutor executor;
  CHECK_THROWS_WITH(balance(none_fit, executor), ContainsSubstring("every setting was skipped"));
}

TEST_CASE("A stop request ends a search") {
  std::stop_source stop;
  stop.request_stop();
  EngineExecutor executor({}, stop.get_token());
  CHECK_THROWS_AS(balance(small_walls(), executor), Stopped);
}

TEST_CASE("Threads do not change a search") {
  BalanceQuestion question = small_walls();
  question.effort.trials = 2000;
  EngineExecutor alone({.engine = runner::Engine::reference, .threads = 1});
  const Balance expected = balance(question, alone);

  std::uint64_t played = 0;
  EngineExecutor together({.engine = runner::Engine::reference, .threads = 3}, {},
                          [&](const Progress& progress) { played += progress.new_trials; });
  const Balance found = balance(question, together);
  CHECK(found.trials == played);
  CHECK(found.trials == expected.trials);
  REQUIRE(cells_of(found) == cells_of(expected));
  for (std::size_t i = 0; i < expected.finalists.size(); ++i) {
    CHECK(found.finalists[i].estimate().mean == expected.finalists[i].estimate().mean);
  }
}

}  // namespace
}  // namespace killdice::analysis
