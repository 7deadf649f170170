#include <cmath>
#include <map>

#include "analysis/sensitivity.hpp"
#include "analysis/verdict.hpp"
#include "executors.hpp"
#include "games/kinds.hpp"
#include "support/catch.hpp"

namespace killdice::analysis {
namespace {

/// How often each sort of interval holds the exact engine's figure.
class SensitivityCoverage {
 public:
  explicit SensitivityCoverage(const SensitivityQuestion& question,
                               const testing::OddsOf& odds = testing::exact_odds) {
    SensitivityQuestion whole_grid = question;
    whole_grid.most_grid_cells = kMostGridCells;
    testing::OddsExecutor exact(odds);
    truth_ = sensitivity(whole_grid, exact);
  }

  void add(const Sensitivity& found) { add(found, truth_.spread); }

  /// The saturated share is that of the combinations `tried`, which on Sobol points are a sample.
  void add(const Sensitivity& found, const Spread& tried) {
    for (const Influence& seen : found.influences) {
      const Influence& real =
          *std::find_if(truth_.influences.begin(), truth_.influences.end(),
                        [&](const Influence& influence) { return influence.axis == seen.axis; });
      sorts_["swing"].add(seen.swing_interval, real.swing);
      for (std::size_t step = 0; step < real.effects.size(); ++step) {
        sorts_["effect"].add(seen.effects[step]->interval, real.effects[step]->value);
      }
    }
    for (std::size_t i = 0; i < truth_.worth.size(); ++i) {
      const Worth& seen = found.worth[i];
      sorts_["change"].add(seen.change_interval, *truth_.worth[i].change);
      if (seen.axis == found.unit) continue;
      // A worth that is withheld misleads no one.
      const double real = truth_.worth[i].in_units->value;
      sorts_["worth"].add(!seen.in_units ||
                          judge(seen.in_units->interval, {real, real}) != Verdict::outside);
    }
    const auto near = [&](double Spread::*figure) {
      return std::abs(found.spread.*figure - truth_.spread.*figure) <= found.spread.margin;
    };
    sorts_["range"].add(near(&Spread::min) && near(&Spread::max));
    sorts_["fit"].add(std::abs(found.fit->error - truth_.fit->error) <= found.fit->margin);
    if (tried.saturated_share) {
      sorts_["saturated"].add(found.spread.saturated_interval, *tried.saturated_share);
    }
  }

  double share(const std::string& sort) const { return sorts_.at(sort).share(); }

  void check(int repeats) const {
    for (const auto& sort : sorts_) {
      CAPTURE(sort.first);
      CHECK(sort.second.share() >= testing::Coverage::least_share(repeats));
    }
  }

 private:
  Sensitivity truth_;
  std::map<std::string, testing::Coverage> sorts_;
};

SensitivityQuestion squads_against_hmgs() {
  return {model::Settings(testing::wall()),
          {testing::whole_axis(testing::wall(), "attacker.squads", 2, 4),
           testing::whole_axis(testing::wall(), "defender.hmg", 0, 2)}};
}

TEST_CASE("With few trials every margin of a sensitivity study still holds") {
  constexpr int kRepeats = 500;
  SensitivityQuestion question = squads_against_hmgs();
  question.effort.trials = GENERATE(8, 64, 600);
  question.measure.metric =
      *testing::wall().find_metric(GENERATE("attacker_win", "defender_killed"));
  CAPTURE(*question.effort.trials, question.measure.metric);
  SensitivityCoverage coverage(question);
  for (int seed = 1; seed <= kRepeats; ++seed) {
    EngineExecutor executor = testing::vector_player(seed);
    coverage.add(sensitivity(question, executor));
  }
  coverage.check(kRepeats);
}

TEST_CASE("The finest axis that Sobol points accept has margins that hold") {
  constexpr int kRepeats = 30;
  constexpr int kSteps = 64;
  const model::Kind& barrage = games::barrage_kind();
  std::vector<model::Value> spacings;
  for (int step = 1; step <= kSteps; ++step) spacings.emplace_back(step / 4.0);
  SensitivityQuestion question{model::Settings(barrage),
                               {testing::axis(barrage, "target.spacing", spacings),
                                testing::whole_axis(barrage, "mortar.rounds", 1, 4)}};
  question.most_grid_cells = 0;
  question.points = kSteps;
  question.effort.trials = 64;
  SensitivityCoverage coverage(question);
  for (int seed = 1; seed <= kRepeats; ++seed) {
    testing::OddsExecutor executor(seed, testing::OddsExecutor::Dice::shared);
    const Sensitivity found = sensitivity(question, executor);
    coverage.add(found);
    for (const std::optional<Figure>& effect : found.influences.front().effects) {
      REQUIRE((effect->value >= found.spread.min && effect->value <= found.spread.max));
    }
  }
  coverage.check(kRepeats);
  // The many steps of one study are nearly independent of each other.
  CHECK(coverage.share("effect") >= testing::Coverage::least_share(kRepeats * kSteps));

  question.points = kSteps / 2;
  CHECK_THROWS_WITH(require_answerable(question, {}),
                    ContainsSubstring("target.spacing has 64 values, which is too fine"));
}

/// More than half of its combinations are next to hopeless, and the rest run up to certainty.
double steep_chance(double x, double y, double z) {
  return 1 / (1 + std::exp(14 - 12 * x - 8 * y - 2 * z));
}

SensitivityQuestion toy_points() {
  SensitivityQuestion question{model::Settings(testing::toy_kind()),
                               {testing::toy_axis("x", -2, 1.5, 7), testing::toy_axis("y", 0, 1, 4),
                                testing::toy_axis("z", 0, 1, 3)}};
  question.measure.metric = testing::kToyChance;
  question.most_grid_cells = 0;
  question.points = 64;
  return question;
}

TEST_CASE("Cutting foregone combinations short leaves the intervals as sound and as narrow") {
  constexpr int kRepeats = 40;
  const testing::OddsOf odds = testing::toy_odds(testing::kToyChance, steep_chance);
  const SensitivityQuestion question = toy_points();
  SensitivityCoverage coverage(question, odds);
  double width_ratio = 0;
  for (int seed = 1; seed <= kRepeats; ++seed) {
    testing::OddsExecutor executor(seed, testing::OddsExecutor::Dice::shared, odds);
    const Sensitivity cut = sensitivity(question, executor);
    REQUIRE(cut.cut_short > cut.combinations / 3);
    testing::OddsExecutor exact(odds, seed);
    coverage.add(cut, sensitivity(question, exact).spread);

    SensitivityQuestion in_full = question;
    in_full.effort.trials = cut.trials;
    const Sensitivity full = sensitivity(in_full, executor);
    REQUIRE(full.cut_short == 0);
    for (std::size_t i = 0; i < cut.influences.size(); ++i) {
      width_ratio += cut.influences[i].total.longer_arm() / full.influences[i].total.longer_arm() /
                     3 / kRepeats;
    }
  }
  coverage.check(kRepeats);
  CHECK(width_ratio < 1.05);
}

TEST_CASE("Nothing is cut short where a chance is rare throughout, or in work begun in one stage") {
  const auto rare = [](double x, double y, double z) { return steep_chance(x, y, z) / 100; };
  testing::OddsExecutor of_rare(1, testing::OddsExecutor::Dice::shared,
                                testing::toy_odds(testing::kToyChance, rare));
  CHECK(sensitivity(toy_points(), of_rare).cut_short == 0);

  struct Resumed : testing::OddsExecutor {
    using OddsExecutor::OddsExecutor;
    bool has_saved(const runner::Task& task) override { return task.stage == 1; }
  };
  Resumed resumed(1, Resumed::Dice::shared, testing::toy_odds(testing::kToyChance, steep_chance));
  CHECK(sensitivity(toy_points(), resumed).cut_short == 0);
}

TEST_CASE("A measure may be negative and far from 0") {
  constexpr int kFar = 1'000'000;
  model::KindDeclaration declaration = testing::toy_kind();
  declaration.metrics[testing::kToyNumber].bounds = {-kFar, kFar};
  const model::SharedKind kind = model::Kind::declare(declaration);
  const SensitivityQuestion question{
      model::Settings(*kind), {testing::toy_axis("x", 0, 1, 3), testing::toy_axis("y", 0, 1, 7)}};
  testing::OddsExecutor executor([](const model::Settings& settings, const model::Expressions&) {
    const double chance = std::get<double>(settings.get("x")) / 2;
    model::Odds odds{{{}, {1.0}}, {}};
    odds.distributions[testing::kToyNumber].add(-kFar, 1 - chance);
    odds.distributions[testing::kToyNumber].add(kFar, chance);
    return odds;
  });
  const Sensitivity found = sensitivity(question, executor);
  CHECK_THAT(found.influences[0].effects[0]->value, WithinAbs(-kFar * 5.0 / 6, 1e-6));
  CHECK_THAT(found.influences[0].swing, WithinAbs(kFar * 2.0 / 3, 1e-6));
  CHECK((found.influences[1].has_no_effect() && found.influences[1].swing == 0));
}

}  // namespace
}  // namespace killdice::analysis
