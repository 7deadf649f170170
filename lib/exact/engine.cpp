#include "exact/engine.hpp"

#include "rules/errors.hpp"

namespace killdice::exact {
void check_solvable(const rules::Scenario&, const rules::Tests&) {
  throw rules::Refusal("the exact engine cannot solve this kind; use --engine reference");
}
rules::Odds solve(const rules::Scenario& scenario, const rules::Tests& tests) {
  check_solvable(scenario, tests);
  return {};
}
}  // namespace killdice::exact
