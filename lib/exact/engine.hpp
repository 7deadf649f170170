#pragma once

#include "rules/kind.hpp"
#include "rules/tally.hpp"

/// Probabilities worked out without throwing a die.
namespace killdice::exact {

/// Throws Refusal, with the reason and the engine to use, if `solve` would. It takes well under a
/// second.
void check_solvable(const rules::Scenario& scenario, const rules::Tests& tests);

/// Every metric's distribution, each test's and each man's chance. Throws Refusal for a scenario
/// that is too large. Threads may call it at the same time.
rules::Odds solve(const rules::Scenario& scenario, const rules::Tests& tests);

}  // namespace killdice::exact
