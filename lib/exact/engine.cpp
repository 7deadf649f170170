#include "exact/engine.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <variant>

#include "exact/assault.hpp"
#include "exact/barrage.hpp"
#include "exact/chances.hpp"
#include "exact/rules/problem.hpp"
#include "games/kinds.hpp"
#include "model/errors.hpp"

namespace killdice::exact {
namespace {

void check_tests(const model::Tests& tests) {
  for (const model::Test& test : tests) {
    for (const model::Comparison& comparison : test.comparisons) {
      if (comparison.metric == test.comparisons.front().metric) continue;
      throw model::Refusal(
          fmt::format("the exact engine works out one metric at a time, and the test '{}' joins "
                      "several",
                      test.text),
          "vector");
    }
  }
}

AssaultProblem problem_of(const games::Assault& assault, const model::Tests& tests) {
  check_tests(tests);
  return AssaultProblem(assault);
}

BarrageProblem problem_of(const games::Barrage& barrage, const model::Tests& tests) {
  check_tests(tests);
  return BarrageProblem(barrage);
}

RulesProblem problem_of(const games::RulesFile& rules, const model::Tests& tests) {
  return {rules, tests};
}

/// Calls `use` with the problem that the scenario sets, unless it is refused.
template <class Result, class Use>
Result with_problem(const model::Scenario& scenario, const model::Tests& tests, Use use) {
  const auto set_problem = [&]<class Rules>(const Rules& rules) -> Result {
    if constexpr (std::is_same_v<Rules, games::Town>) {
      throw model::Refusal(
          "the exact engine cannot solve a town, whose battles take too many courses", "vector");
    } else {
      return use(problem_of(rules, tests));
    }
  };
  return std::visit(set_problem, games::rules_of(scenario));
}

Distribution test_odds(const model::Test& test, const std::vector<model::Probabilities>& metrics) {
  if (test.comparisons.empty()) return {0, 1};
  const std::size_t metric = test.comparisons.front().metric;
  std::vector<int> values(metrics.size());
  Distribution odds(2);
  for (const auto& [value, chance] : metrics[metric].bins()) {
    values[metric] = value;
    odds[test.holds(values) ? 1 : 0] += chance;
  }
  return odds;
}

template <class BuiltIn>
model::Odds odds_of(const BuiltIn& problem, const model::Tests& tests,
                    const std::stop_token& stop) {
  const MemoryLease lease(problem.cost(), stop);
  model::Odds odds = problem.solve(stop);
  for (const model::Test& test : tests) {
    odds.distributions.emplace_back(test_odds(test, odds.distributions));
  }
  return odds;
}

/// Its tests were compiled with it, and it leases memory as it finds the need.
model::Odds odds_of(const RulesProblem& problem, const model::Tests&, const std::stop_token& stop) {
  return problem.solve(stop);
}

/// Takes the rounding out of the total, so that a certainty is exactly 1.
void normalise(model::Probabilities& distribution) {
  const double sum = distribution.total();
  model::Probabilities scaled;
  for (const auto& [value, chance] : distribution.bins()) scaled.add(value, chance / sum);
  distribution = std::move(scaled);
}

}  // namespace

Cost check_solvable(const model::Scenario& scenario, const model::Tests& tests) {
  return with_problem<Cost>(scenario, tests, [](const auto& problem) { return problem.cost(); });
}

model::Odds solve(const model::Scenario& scenario, const model::Tests& tests,
                  const std::stop_token& stop) {
  model::Odds odds = with_problem<model::Odds>(
      scenario, tests, [&](const auto& problem) { return odds_of(problem, tests, stop); });
  for (model::Probabilities& distribution : odds.distributions) normalise(distribution);
  for (double& chance : odds.items) chance = std::min(chance, 1.0);
  model::check_bounds(odds, scenario.kind->metrics);
  return odds;
}

}  // namespace killdice::exact
