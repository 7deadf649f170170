#pragma once

#include <string>

#include "rules/kind.hpp"

namespace killdice::testing {

double mean(const rules::Histogram& histogram);

/// What the rules say must hold of any tally, and does not hold of this one. Empty if all is well.
std::string broken_invariants(const rules::Scenario& scenario, const rules::Tests& tests,
                              const rules::Tally& tally);

/// Tests that join several metrics, and that no trial can fit.
rules::Tests impossible_tests(const rules::Scenario& scenario);

}  // namespace killdice::testing
