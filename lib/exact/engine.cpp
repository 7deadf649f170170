#include "exact/engine.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <variant>

#include "exact/built_ins.hpp"
#include "exact/chances.hpp"
#include "exact/rules/problem.hpp"
#include "games/kinds.hpp"
#include "language/expression/evaluator.hpp"
#include "model/errors.hpp"

namespace killdice::exact {
namespace {

void check_expressions(const model::Expressions& expressions) {
  for (const model::Expression& expression : expressions) {
    if (!joins_metrics(expression)) continue;
    throw model::Refusal(
        fmt::format("the exact engine works out one metric of a built-in at a time, and {} '{}' "
                    "joins several",
                    expression.is_given ? "a figure given"
                    : expression.yes_no ? "the test"
                                        : "the metric",
                    expression.name),
        "vector");
  }
}

/// Of an expression that reads one metric at most.
model::Probabilities expression_odds(const model::Scenario& scenario,
                                     const model::Expression& expression,
                                     const std::vector<model::Probabilities>& metrics) {
  const std::size_t metric = expression.metrics.empty() ? 0 : expression.metrics.front();
  language::ExpressionEvaluator evaluator(scenario.values);
  std::vector<int> trial(metrics.size());
  model::Probabilities odds;
  for (const auto& [value, chance] : metrics[metric].bins()) {
    trial[metric] = value;
    odds.add(evaluator.value_of(expression, trial), chance);
  }
  return odds;
}

/// Throws Refusal. Both arguments must outlive the problem.
Problem set_problem(const model::Scenario& scenario, const model::Expressions& expressions) {
  const auto set = [&]<class Rules>(const Rules& rules) -> Problem {
    if constexpr (std::is_same_v<Rules, games::Town>) {
      throw model::Refusal(
          "the exact engine cannot solve a town, whose battles take too many courses", "vector");
    } else if constexpr (std::is_same_v<Rules, games::RulesFile>) {
      return {Cost{}, [compiled = RulesProblem(rules, expressions)](const std::stop_token& stop) {
                return compiled.solve(stop);
              }};
    } else {
      check_expressions(expressions);
      return problem_of(rules);
    }
  };
  return std::visit(set, games::rules_of(scenario));
}

model::Odds odds_of(const model::Scenario& scenario, const model::Expressions& expressions,
                    const std::stop_token& stop) {
  const Problem problem = set_problem(scenario, expressions);
  // A rules file is compiled with its expressions, and leases memory as it finds the need.
  if (std::holds_alternative<games::RulesFile>(games::rules_of(scenario)))
    return problem.solve(stop);
  const MemoryLease lease(problem.cost, stop);
  model::Odds odds = problem.solve(stop);
  for (const model::Expression& expression : expressions) {
    odds.distributions.push_back(expression_odds(scenario, expression, odds.distributions));
  }
  return odds;
}

/// Takes the rounding out of the total, so that a certainty is exactly 1.
void normalise(model::Probabilities& distribution) {
  const double sum = distribution.total();
  model::Probabilities scaled;
  for (const auto& [value, chance] : distribution.bins()) scaled.add(value, chance / sum);
  distribution = std::move(scaled);
}

}  // namespace

bool joins_metrics(const model::Expression& expression) {
  return expression.is_given || expression.metrics.size() > 1;
}

Cost check_solvable(const model::Scenario& scenario, const model::Expressions& expressions) {
  return set_problem(scenario, expressions).cost;
}

model::Odds solve(const model::Scenario& scenario, const model::Expressions& expressions,
                  const std::stop_token& stop) {
  model::Odds odds = odds_of(scenario, expressions, stop);
  for (model::Probabilities& distribution : odds.distributions) normalise(distribution);
  for (double& chance : odds.items) chance = std::min(chance, 1.0);
  model::check_bounds(odds, scenario.kind->metrics);
  return odds;
}

}  // namespace killdice::exact
