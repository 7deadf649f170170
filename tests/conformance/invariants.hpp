#pragma once

#include <string>

#include "model/kind.hpp"

namespace killdice::testing {

double mean(const model::Histogram& histogram);

/// What the rules say must hold of any tally, and does not hold of this one. Empty if all is well.
std::string broken_invariants(const model::Scenario& scenario,
                              const model::Expressions& expressions, const model::Tally& tally);

/// Tests that join several metrics, and that no trial can fit.
model::Expressions impossible_tests(const model::Scenario& scenario);

}  // namespace killdice::testing
