#include "analysis/sensitivity.hpp"

#include <array>
#include <cmath>
#include <numbers>

#include "analysis/axes.hpp"
#include "executors.hpp"
#include "games/kinds.hpp"
#include "support/catch.hpp"

namespace killdice::analysis {
namespace {

using testing::axis;
using testing::Coverage;
using testing::OddsExecutor;
using testing::toy_axis;
using testing::wall;
using testing::whole_axis;

const Influence& of_axis(const Sensitivity& found, std::size_t index) {
  return *std::find_if(found.influences.begin(), found.influences.end(),
                       [&](const Influence& influence) { return influence.axis == index; });
}

SensitivityQuestion toy_question(std::size_t metric, double low, double high, int steps) {
  return {model::Settings(testing::toy_kind()),
          {toy_axis("x", low, high, steps), toy_axis("y", low, high, steps),
           toy_axis("z", low, high, steps)},
          {metric}};
}

SensitivityQuestion small_grid_of_walls() {
  return {model::Settings(wall()),
          {whole_axis(wall(), "attacker.squads", 1, 3), whole_axis(wall(), "defender.hmg", 0, 2),
           whole_axis(wall(), "defender.grenades", 0, 1)}};
}

void use_sobol_points(SensitivityQuestion& question, std::size_t points) {
  question.most_grid_cells = 0;
  question.points = points;
}

/// First-order and total indices by their definitions, from every pair of cells.
std::array<double, 2> indices_by_pairs(const Grid& grid, std::size_t index) {
  const auto cells = static_cast<double>(grid.size());
  const auto steps = static_cast<double>(grid.axes()[index].steps());
  const auto others = [&](std::size_t cell) {
    return cell - grid.step(cell, index) * grid.stride(index);
  };
  double any = 0;
  double same_value = 0;
  double same_others = 0;
  for (std::size_t a = 0; a < grid.size(); ++a) {
    for (std::size_t b = 0; b < grid.size(); ++b) {
      const double gap =
          testing::exact_mean(grid.settings(a)) - testing::exact_mean(grid.settings(b));
      any += gap * gap / (cells * cells);
      if (grid.step(a, index) == grid.step(b, index))
        same_value += gap * gap * steps / (cells * cells);
      if (others(a) == others(b)) same_others += gap * gap / (cells * steps);
    }
  }
  return {1 - same_value / any, same_others / any};
}

TEST_CASE("Sobol indices match the Ishigami function's published values") {
  const auto ishigami = [](double x, double y, double z) {
    constexpr double kAboveZero = 11;
    return kAboveZero + std::sin(x) * (1 + 0.1 * std::pow(z, 4)) + 7 * std::pow(std::sin(y), 2);
  };
  const bool whole_grid = GENERATE(true, false);
  SensitivityQuestion question =
      toy_question(testing::kToyNumber, -std::numbers::pi, std::numbers::pi, whole_grid ? 40 : 256);
  question.most_grid_cells = 64'000;
  question.points = 2048;
  OddsExecutor executor(testing::toy_odds(testing::kToyNumber, ishigami));
  const Sensitivity found = sensitivity(question, executor);

  CHECK(found.design == (whole_grid ? Design::grid : Design::sobol));
  const std::array first_order = {0.3139, 0.4424, 0.0};
  const std::array total = {0.5576, 0.4424, 0.2437};
  for (std::size_t i = 0; i < 3; ++i) {
    CAPTURE(whole_grid, i);
    CHECK_THAT(of_axis(found, i).first_order.value, WithinAbs(first_order[i], 0.005));
    CHECK_THAT(of_axis(found, i).total.value, WithinAbs(total[i], 0.005));
  }
  CHECK(of_axis(found, 1).trend == Trend::neither);
}

TEST_CASE("The indices of a small grid of walls match its exact decomposition") {
  SensitivityQuestion question = small_grid_of_walls();
  const Grid grid(question.settings, question.vary);
  OddsExecutor exact;
  const Sensitivity solved = sensitivity(question, exact);
  EngineExecutor engine({});
  const Sensitivity played = sensitivity(question, engine);
  for (std::size_t i = 0; i < 3; ++i) {
    const std::array<double, 2> truth = indices_by_pairs(grid, i);
    CHECK_THAT(of_axis(solved, i).first_order.interval.low, WithinAbs(truth[0], 1e-12));
    CHECK_THAT(of_axis(solved, i).total.interval.high, WithinAbs(truth[1], 1e-12));
    CHECK_THAT(of_axis(played, i).first_order.value, WithinAbs(truth[0], 0.005));
    CHECK_THAT(of_axis(played, i).total.value, WithinAbs(truth[1], 0.005));
  }
  CHECK(of_axis(played, 0).trend == Trend::up);
  CHECK(of_axis(played, 1).trend == Trend::down);
}

TEST_CASE("A parameter with no effect is reported as having none") {
  SensitivityQuestion question = small_grid_of_walls();
  question.vary.push_back(whole_axis(wall(), "dice.lmg", 1, 3));  // nobody has one
  question.effort.trials = 200;
  if (GENERATE(false, true)) use_sobol_points(question, 8);
  EngineExecutor executor({.engine = GENERATE(runner::Engine::vector, runner::Engine::reference)});
  const Sensitivity found = sensitivity(question, executor);

  const Influence& idle = found.influences.back();
  CHECK(idle.axis == 3);
  CHECK_FALSE(idle.matters());
  CHECK((idle.total.interval.high == 0 && idle.first_order.interval.high == 0 && idle.swing == 0));
  CHECK(found.worth.back().in_units->value == 0);
  CHECK(found.influences.front().matters());
}

TEST_CASE("Noise alone is not taken for an effect") {
  constexpr int kRepeats = 100;
  SensitivityQuestion question = toy_question(testing::kToyChance, 0, 1, 3);
  question.effort.trials = 64;
  if (GENERATE(false, true)) use_sobol_points(question, 4);
  const auto odds =
      testing::toy_odds(testing::kToyChance, [](double x, double, double) { return x; });
  Coverage calm;
  double total = 0;
  for (int seed = 1; seed <= kRepeats; ++seed) {
    OddsExecutor executor(seed, OddsExecutor::Dice::unrelated, odds);
    const Sensitivity found = sensitivity(question, executor);
    calm.add(!of_axis(found, 2).matters());
    total += of_axis(found, 2).total.value / kRepeats;
  }
  CHECK(calm.share() >= Coverage::least_share(kRepeats));
  CHECK(total < 0.01);  // the noise itself is 0.04 of the variance
}

TEST_CASE("Indices, effects and worth cover their exact values") {
  constexpr int kRepeats = 150;
  SensitivityQuestion question = small_grid_of_walls();
  OddsExecutor exact;
  const Sensitivity truth = sensitivity(question, exact);
  question.effort.trials = 512;
  const bool sobol = GENERATE(false, true);
  if (sobol) use_sobol_points(question, 8);

  std::array<Coverage, 4> coverage;
  for (int seed = 1; seed <= kRepeats; ++seed) {
    EngineExecutor executor = testing::vector_player(seed);
    const Sensitivity found = sensitivity(question, executor);
    for (const Influence& real : truth.influences) {
      const Influence& seen = of_axis(found, real.axis);
      coverage[0].add(seen.first_order.interval, real.first_order.value);
      coverage[1].add(seen.total.interval, real.total.value);
      for (std::size_t step = 0; step < real.effects.size(); ++step) {
        coverage[2].add(seen.effects[step]->interval, real.effects[step]->value);
      }
    }
    for (std::size_t i = 0; i < truth.worth.size(); ++i) {
      if (truth.worth[i].axis == truth.unit) continue;
      coverage[3].add(found.worth[i].in_units->interval, truth.worth[i].in_units->value);
    }
  }
  for (std::size_t i = 0; i < coverage.size(); ++i) {
    CAPTURE(sobol, i);
    CHECK(coverage[i].share() >= Coverage::least_share(kRepeats));
    CHECK(coverage[i].share() < 1);
  }
}

TEST_CASE(
    "Worth is exact where effects add up on the log-odds scale, and warns where they do not") {
  const SensitivityQuestion question = toy_question(testing::kToyChance, -0.5, 3.5, 4);
  const auto worth_with = [&](double interaction) {
    OddsExecutor executor(testing::toy_odds(testing::kToyChance, [=](double x, double y, double z) {
      return 1 / (1 + std::exp(-(2 * x - y * y + interaction * (x - 1) * z)));
    }));
    return sensitivity(question, executor);
  };
  const Sensitivity additive = worth_with(0);
  REQUIRE(additive.worth.size() == 9);
  const std::array expected = {1.0, 1.0, 1.0, -0.5, -1.5, -2.5, 0.0, 0.0, 0.0};
  for (std::size_t i = 0; i < expected.size(); ++i) {
    CHECK_THAT(additive.worth[i].in_units->value, WithinAbs(expected[i], 1e-6));
  }
  CHECK(additive.fit->error < 1e-6);
  CHECK_FALSE(additive.fit->poor);
  CHECK(worth_with(1).fit->poor);
}

TEST_CASE("A dip is not monotone, and saturated combinations are counted") {
  OddsExecutor executor(testing::toy_odds(testing::kToyChance, [](double x, double y, double) {
    return y == 0 ? 0 : (x == 1 ? 0.3 : 0.5 + 0.25 * x);
  }));
  const Sensitivity found = sensitivity(toy_question(testing::kToyChance, -0.5, 2.5, 3), executor);
  CHECK(of_axis(found, 0).trend == Trend::neither);
  CHECK_THAT(of_axis(found, 0).swing, WithinAbs(0.7 * 2 / 3, 1e-12));
  CHECK(of_axis(found, 1).trend == Trend::up);
  CHECK((found.spread.min == 0 && found.spread.p50 == 0.3 && found.spread.max == 1));
  CHECK(found.spread.saturated_share == 15.0 / 27);
  CHECK_FALSE(found.worth[2].in_units);  // from a value that always loses
}

TEST_CASE("A response that never varies has no indices and no worth") {
  SensitivityQuestion question = toy_question(testing::kToyChance, 0, 1, 2);
  if (GENERATE(false, true)) use_sobol_points(question, 4);
  OddsExecutor executor(
      1, OddsExecutor::Dice::shared,
      testing::toy_odds(testing::kToyChance, [](double, double, double) { return 0; }));
  const Sensitivity found = sensitivity(question, executor);
  CHECK(found.influences.front().total.value == 0);
  CHECK(found.influences.front().effects[0]->interval.high > 0);
  CHECK_FALSE(found.worth.back().in_units);
}

TEST_CASE("The plausible readings are those in effect") {
  CHECK(count_cells(plausible_readings(model::Settings(wall()))) == 1728);
  CHECK(plausible_readings(model::Settings(games::town_kind())).size() == 14);
  CHECK(plausible_readings(model::Settings(games::barrage_kind())).size() == 7);
}

TEST_CASE("A study that cannot be done is refused before it starts") {
  SensitivityQuestion question = small_grid_of_walls();
  question.effort.trials = runner::kMostTrials;
  CHECK_THROWS_WITH(require_answerable(question, {}), ContainsSubstring("too large"));
  question.effort.trials = 7;
  CHECK_THROWS_WITH(require_answerable(question, {}), ContainsSubstring("8 trials or more"));
  question.vary[1] = axis(wall(), "defender.hmg", {0, 7});
  CHECK_THROWS_WITH(require_answerable(question, {}),
                    ContainsSubstring("attacker.squads = 1, defender.hmg = 7"));
}

}  // namespace
}  // namespace killdice::analysis
