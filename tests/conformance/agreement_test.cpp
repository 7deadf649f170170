// The engines against the expected answers, and against each other.
#include <fmt/core.h>

#include <array>

#include "conformance/invariants.hpp"
#include "conformance/play.hpp"
#include "conformance/scenarios.hpp"
#include "exact/engine.hpp"
#include "games/kinds.hpp"
#include "model/errors.hpp"
#include "support/catch.hpp"
#include "support/expected.hpp"
#include "support/settings.hpp"

namespace killdice::testing {
namespace {

using runner::Engine;

/// The vector engine's trials for each one of the reference engine's, when the answer that it is
/// held to is exact, and when that is the reference engine's.
constexpr std::uint64_t kVectorAgainstOdds = 32;
constexpr std::uint64_t kVectorAgainstCounts = 4;

std::uint64_t trials_for_known_answer(Engine engine, const model::Kind& kind) {
  const std::uint64_t reference = kind == games::town_kind() ? 40'000 : 100'000;
  return reference * (engine == Engine::vector ? kVectorAgainstOdds : 1) * test_scale();
}

bool is_quick_to_solve(const model::Settings& settings) {
  constexpr double kMostSteps = 2e8;
  try {
    return exact::check_solvable(settings.resolve(), {}).steps <= kMostSteps;
  } catch (const model::Refusal&) {
    return false;
  }
}

/// A test of so many comparisons, on metrics that vary and near their means, so that it is neither
/// always nor never met. `turn` goes round the metrics and the relations.
model::Expression telling_test(const model::Settings& settings, int comparisons, std::size_t turn) {
  constexpr std::array kRelations = {">=", "!=", "<=", ">", "==", "<"};
  const model::Tally tally = pilot_tally(settings);
  std::vector<std::size_t> varying;
  for (std::size_t metric = 0; metric < tally.histograms.size(); ++metric) {
    if (tally.histograms[metric].bins().back().weight < tally.trials) varying.push_back(metric);
  }
  if (varying.empty()) varying.push_back(0);

  std::string text;
  for (int made = 0; made < comparisons; ++made) {
    const std::size_t metric = varying[(turn + made * (turn / 2 % 3 + 1)) % varying.size()];
    text += fmt::format(
        "{}{}{}{:.0f}", made > 0 ? " and " : "", settings.kind().metrics[metric].name,
        kRelations[(turn / 2 + made) % kRelations.size()], mean(tally.histograms[metric]));
  }
  return expression_of(settings.kind(), text);
}

void check_against_exact(const model::Settings& settings, const model::Expressions& expressions,
                         std::uint64_t trials) {
  const Play solved = play_on(Engine::exact, settings, 0, expressions);
  const model::Outcome odds = runner::run_one(solved.method, solved.task);
  check_against(play_on(Engine::reference, settings, trials, expressions), odds, solved.command());
  check_against(play_on(Engine::vector, settings, trials * kVectorAgainstOdds, expressions), odds,
                solved.command());
}

void check_against_reference(const model::Settings& settings, const model::Expressions& expressions,
                             std::uint64_t trials) {
  const Play reference = play_on(Engine::reference, settings, trials, expressions);
  check_against(play_on(Engine::vector, settings, trials * kVectorAgainstCounts, expressions),
                checked_tally(reference), reference.command());
}

/// Every other scenario has a test as well, since an engine may count differently without one.
void check_engines_agree(const std::vector<model::Settings>& scenarios, std::uint64_t effort) {
  for (std::size_t number = 0; number < scenarios.size(); ++number) {
    const model::Settings& settings = scenarios[number];
    const bool solvable = is_quick_to_solve(settings);
    model::Expressions expressions;
    if (number % 2 == number / 2 % 2) {
      expressions.push_back(telling_test(settings, solvable ? 1 : 2, number));
    }
    const auto check = solvable ? check_against_exact : check_against_reference;
    check(settings, expressions, affordable_trials(settings) * effort);
  }
}

void check_known_answers(Engine engine, const model::Kind& kind) {
  int cases = 0;
  for (const ExpectedCase& known : expected_cases()) {
    if (&known.settings.kind() != &kind) continue;
    check_against(play_on(engine, known.settings, trials_for_known_answer(engine, kind)),
                  known.answer, "the expected answer to " + known.name);
    ++cases;
  }
  CHECK(cases >= 4);
}

void check_change_is_caught(Engine engine, const std::string& name, const std::string& parameter) {
  const ExpectedCase& known = expected_case(name);
  const model::Kind& kind = known.settings.kind();
  model::Settings changed = known.settings;
  changed.set(parameter, whole(changed, parameter) + 1);
  const Play play = play_on(engine, changed, trials_for_known_answer(engine, kind));
  INFO(play.command());
  CHECK(disagreement(kind.metrics, play.tally(), known.answer) != kNothingWrong);
}

/// Joint tests, which only the engines that throw dice can count.
void check_joint_tests(const model::Settings& settings, std::size_t turn) {
  constexpr std::size_t kTests = 6;
  const std::uint64_t trials = affordable_trials(settings);
  model::Expressions expressions;
  while (expressions.size() < kTests) {
    expressions.push_back(
        telling_test(settings, 2 + static_cast<int>(expressions.size() % 2), turn++));
  }
  check_against_reference(settings, expressions, trials);

  const model::Expressions impossible = impossible_tests(settings.resolve());
  for (const Engine engine : {Engine::reference, Engine::vector}) {
    const model::Tally tally = checked_tally(play_on(engine, settings, trials, impossible));
    for (std::size_t test = 0; test < impossible.size(); ++test) {
      INFO(play_on(engine, settings, trials, {impossible[test]}).command());
      CHECK(tally.histograms[settings.kind().metrics.size() + test] == model::Histogram{trials});
    }
  }
}

}  // namespace

TEST_CASE("the reference engine gives the expected answers", "[expected][reference]") {
  for_each_kind([](const model::Kind& kind) { check_known_answers(Engine::reference, kind); });
}

TEST_CASE("the vector engine gives the expected answers", "[expected]") {
  for_each_kind([](const model::Kind& kind) { check_known_answers(Engine::vector, kind); });
}

TEST_CASE("a rule changed by one pip is caught", "[expected]") {
  const Engine engine = GENERATE(Engine::reference, Engine::vector);
  SECTION("assault") {
    check_change_is_caught(engine, "wall-game2", "fire.attacker_hit");
    if (engine == Engine::vector) check_change_is_caught(engine, "wall-game2", "fire.spot_chance");
  }
  SECTION("town") { check_change_is_caught(engine, "town-game2", "fire.defender_hit"); }
  SECTION("barrage") { check_change_is_caught(engine, "mortar-medium", "save.ground_outer"); }
}

TEST_CASE("the engines agree on random scenarios", "[random]") {
  for_each_kind([](const model::Kind& kind) { check_engines_agree(random_scenarios(kind), 1); });
}

TEST_CASE("the engines agree on the largest scenarios", "[extreme]") {
  constexpr std::uint64_t kEffort = 3;
  for_each_kind([](const model::Kind& kind) {
    check_engines_agree(extreme_scenarios(kind), kEffort * test_scale());
  });
}

TEST_CASE("the engines agree on tests that join metrics", "[joint]") {
  constexpr std::size_t kOneScenarioIn = 9;
  for_each_kind([](const model::Kind& kind) {
    check_joint_tests(model::Settings(kind), 0);
    const std::vector<model::Settings> scenarios = random_scenarios(kind);
    for (std::size_t number = 1; number < scenarios.size(); number += kOneScenarioIn) {
      check_joint_tests(scenarios[number], number);
    }
  });
}

}  // namespace killdice::testing
