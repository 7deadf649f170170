#include "exact/engine.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <variant>

#include "exact/assault.hpp"
#include "exact/barrage.hpp"
#include "exact/chances.hpp"
#include "rules/errors.hpp"

namespace killdice::exact {
namespace {

void check_tests(const rules::Tests& tests) {
  for (const rules::Test& test : tests) {
    for (const rules::Comparison& comparison : test.comparisons) {
      if (comparison.metric == test.comparisons.front().metric) continue;
      throw rules::Refusal(
          fmt::format("the exact engine works out one metric at a time, and the test '{}' joins "
                      "several; use --engine vector",
                      test.text));
    }
  }
}

/// Calls `use` with the problem that the scenario sets, unless it is refused.
template <class Use>
auto with_problem(const rules::Scenario& scenario, const rules::Tests& tests, Use use) {
  if (std::holds_alternative<rules::Town>(scenario.rules)) {
    throw rules::Refusal(
        "the exact engine cannot solve a town, whose battles take too many courses; use --engine "
        "vector");
  }
  check_tests(tests);
  if (const auto* assault = std::get_if<rules::Assault>(&scenario.rules)) {
    return use(AssaultProblem(*assault));
  }
  return use(BarrageProblem(std::get<rules::Barrage>(scenario.rules)));
}

Distribution test_odds(const rules::Test& test, const std::vector<Distribution>& metrics) {
  if (test.comparisons.empty()) return {0, 1};
  const Distribution& metric = metrics[test.comparisons.front().metric];
  std::vector<int> values(metrics.size());
  Distribution odds(2);
  for (std::size_t value = 0; value < metric.size(); ++value) {
    values[test.comparisons.front().metric] = static_cast<int>(value);
    odds[test.holds(values) ? 1 : 0] += metric[value];
  }
  return odds;
}

/// Takes the rounding out of the total, so that a certainty is exactly 1.
void tidy(Distribution& distribution) {
  const double sum = total(distribution);
  for (double& chance : distribution) chance /= sum;
  while (distribution.back() == 0) distribution.pop_back();
}

}  // namespace

Cost check_solvable(const rules::Scenario& scenario, const rules::Tests& tests) {
  return with_problem(scenario, tests, [](const auto& problem) { return problem.cost(); });
}

rules::Odds solve(const rules::Scenario& scenario, const rules::Tests& tests,
                  const std::stop_token& stop) {
  rules::Odds odds = with_problem(scenario, tests, [&](const auto& problem) {
    const MemoryLease lease(problem.cost(), stop);
    return problem.solve(stop);
  });
  for (const rules::Test& test : tests) {
    odds.distributions.push_back(test_odds(test, odds.distributions));
  }
  for (Distribution& distribution : odds.distributions) tidy(distribution);
  for (double& killed : odds.men) killed = std::min(killed, 1.0);
  return odds;
}

}  // namespace killdice::exact
