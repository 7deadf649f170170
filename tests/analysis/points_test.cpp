// matchups and price, against the exact engine.

#include <cmath>

#include "analysis/matchups/matchups.hpp"
#include "analysis/matchups/matrix_game.hpp"
#include "analysis/price/price.hpp"
#include "analysis/statistics.hpp"
#include "analysis/verdict.hpp"
#include "executors.hpp"
#include "support/catch.hpp"
#include "support/rules_files.hpp"
#include "support/settings.hpp"

namespace killdice::analysis {
namespace {

using testing::Coverage;
using testing::OddsExecutor;

const model::Kind& skirmish() {
  static const model::SharedKind kind = testing::rules_file("cases/skirmish.kd");
  return *kind;
}

MatchupsQuestion four_troops() {
  const std::vector<model::Value> troops = {"levy", "pikes", "archers", "knights"};
  return {
      model::Settings(skirmish()),
      {{{testing::axis(skirmish(), "red", troops)}, {testing::axis(skirmish(), "blue", troops)}}}};
}

std::vector<double> shares_of(const Matchups& found, std::size_t side) {
  std::vector<double> shares;
  for (const ChoiceResult& choice : found.choices[side]) shares.push_back(choice.share);
  return shares;
}

MatrixGame exact_game(const Choices& choices) {
  MatrixGame game{choices.count(kOurs), choices.count(kTheirs)};
  for (std::size_t pair = 0; pair < choices.pairs(); ++pair)
    game.payoffs.push_back(testing::exact_mean(choices.settings(pair)));
  return game;
}

TEST_CASE("Pikes, knights and archers go in a circle, and no reply gains a point against the mix") {
  const MatchupsQuestion question = four_troops();
  const Choices choices(question);
  EngineExecutor executor = testing::vector_player(1);
  const Matchups found = matchups(question, choices, executor);
  CHECK(found.must_mix);
  for (const std::size_t side : {kOurs, kTheirs}) {
    const std::vector<ChoiceResult>& own = found.choices[side];
    CHECK((own[0].dominated && own[0].share == 0));
    CHECK((!own[1].dominated && !own[2].dominated && !own[3].dominated));
    CHECK((own[1].answer == 2 && own[2].answer == 3 && own[3].answer == 1));
  }
  const MatrixGame truth = exact_game(choices);
  CHECK(truth.floor_of(shares_of(found, kOurs)) > 0.49);
  CHECK(truth.ceiling_of(shares_of(found, kTheirs)) < 0.51);
}

TEST_CASE("The intervals of a game of choices cover the exact figures") {
  constexpr int kRepeats = 600;
  MatchupsQuestion question = four_troops();
  question.effort.trials = GENERATE(200, 5000);
  const Choices choices(question);
  const MatrixGame truth = exact_game(choices);
  Coverage mixes;
  Coverage value;
  Coverage pairs;
  Coverage dominance;
  for (int seed = 1; seed <= kRepeats; ++seed) {
    OddsExecutor executor(seed, OddsExecutor::Dice::unrelated);
    const Matchups found = matchups(question, choices, executor);
    bool held = true;
    bool only_levy = true;
    for (const std::size_t side : {kOurs, kTheirs}) {
      for (std::size_t own = 0; own < 4; ++own) {
        double mean = 0;
        for (std::size_t other = 0; other < 4; ++other) {
          mean +=
              found.choices[1 - side][other].share * truth.payoffs[choices.pair(side, own, other)];
        }
        held &= judge(found.choices[side][own].estimate.interval, {mean, mean}) != Verdict::outside;
        only_levy &= own == 0 || !found.choices[side][own].dominated;
      }
    }
    mixes.add(held);
    dominance.add(only_levy);
    value.add(*found.value.interval, 0.5);
    for (std::size_t pair = 0; pair < choices.pairs(); ++pair)
      pairs.add(*found.pairs[pair].interval, truth.payoffs[pair]);
  }
  CAPTURE(*question.effort.trials);
  CHECK(mixes.share() >= Coverage::least_share(kRepeats));
  CHECK(mixes.share() < 1);
  CHECK(value.share() >= Coverage::least_share(kRepeats));
  CHECK(pairs.share() >= Coverage::least_share(kRepeats));
  CHECK(dominance.share() >= Coverage::least_share(kRepeats));
}

TEST_CASE("Two choices that are the same are not called a circle, nor either one dominated") {
  MatchupsQuestion question = four_troops();
  question.settings.set("bane_bonus", 0);
  question.axes = {{{testing::axis(skirmish(), "red", {"archers", "knights"})},
                    {testing::axis(skirmish(), "blue", {"archers", "knights"})}}};
  question.effort.trials = 1000;
  const Choices choices(question);
  Coverage calm;
  for (int seed = 1; seed <= 300; ++seed) {
    OddsExecutor executor(seed, OddsExecutor::Dice::unrelated);
    const Matchups found = matchups(question, choices, executor);
    calm.add(!found.must_mix && !found.choices[kOurs][0].dominated &&
             !found.choices[kOurs][1].dominated);
  }
  CHECK(calm.share() >= Coverage::least_share(300));
}

PriceQuestion pricing(const model::Kind& kind, double budget) {
  const auto side = [&](const std::string& name) {
    return PriceQuestion::Side{*kind.find_parameter(name), *kind.find_parameter(name + "_men")};
  };
  return {model::Settings(kind), {side("red"), side("blue")}, 0, 3, budget};
}

TEST_CASE("Prices cover those that exact odds give") {
  constexpr int kRepeats = 200;
  PriceQuestion question = pricing(skirmish(), 36);
  question.settings.set("bane_bonus", GENERATE(0, 1));
  question.effort.trials = GENERATE(1000, 100'000);
  OddsExecutor exact;
  const Prices truth = price(question, exact);
  // From an interval that holds for four prices at once, to one that holds for one at 95%.
  const double to_lone = normal_critical(kAlpha) / normal_critical(kAlpha / 2 / 4);
  Coverage worths;
  Coverage prices;
  Coverage pairs;
  for (int seed = 1; seed <= kRepeats; ++seed) {
    OddsExecutor executor(seed, OddsExecutor::Dice::shared);
    const Prices found = price(question, executor);
    for (std::size_t unit = 1; unit < found.units.size(); ++unit) {
      const UnitPrice& own = found.units[unit];
      const double reach = std::pow(own.worth_interval.high / own.worth, to_lone);
      worths.add({own.worth / reach, own.worth * reach}, truth.units[unit].worth);
      prices.add(own.interval, *truth.units[unit].price);
    }
    for (const auto& [armies, estimate, score] : found.pairs)
      pairs.add(*estimate->interval, testing::exact_mean(question.settings_of(armies)));
  }
  CAPTURE(*question.effort.trials);
  CHECK(prices.share() >= Coverage::least_share(kRepeats));
  CHECK(worths.share() >= Coverage::least_share(kRepeats));
  CHECK(worths.share() < 1);
  CHECK(pairs.share() >= Coverage::least_share(kRepeats));
}

/// Red's chance is its strength over both sides', and going first is worth half as much again.
model::SharedKind duel_of(const std::string& strengths, int most_men) {
  const std::string count = " = param(10, 1, " + std::to_string(most_men) + ")\n";
  return testing::rules_from_text("POWER = " + strengths +
                                  "\nred = param('a', choices=list(POWER))\nred_men" + count +
                                  "blue = param('a', choices=list(POWER))\nblue_men" + count +
                                  "def play():\n  ours = 1.5 * POWER[red] * red_men\n  wins = "
                                  "chance(100 * ours / (ours + POWER[blue] * blue_men))\n"
                                  "  return result(red_wins=wins, blue_wins=not wins)\n");
}

TEST_CASE("Prices follow strength, whoever goes first and whichever way the metric runs") {
  const model::SharedKind kind = duel_of("{'a': 1, 'b': 2, 'c': 5}", 1000);
  PriceQuestion question = pricing(*kind, 600);
  question.measure.metric = GENERATE(0, 1);
  EngineExecutor exact({.engine = runner::Engine::exact, .threads = 1});
  const Prices found = price(question, exact);
  CHECK(std::abs(*found.units[1].price - 6) < 0.002);
  CHECK(std::abs(*found.units[2].price - 15) < 0.005);
  CHECK((found.uneven.empty() && found.never_even.empty() && found.limited.empty()));
  CHECK(std::abs(found.units[1].best->estimate.mean - 0.5) < 0.01);
}

TEST_CASE(
    "A unit that the counts cannot match has no price, and a budget past the limits is told") {
  const model::SharedKind kind = duel_of("{'a': 1, 'b': 2, 'c': 500}", 20);
  EngineExecutor exact({.engine = runner::Engine::exact, .threads = 1});
  const Prices found = price(pricing(*kind, 90), exact);
  CHECK(std::abs(*found.units[1].price - 6) < 0.05);
  CHECK_FALSE(found.units[2].price);
  CHECK(found.never_even.size() == 2);
  CHECK(found.limited.size() == 2);
  CHECK(found.pairs.at(0).armies.counts[kOurs] == 20);
}

}  // namespace
}  // namespace killdice::analysis
