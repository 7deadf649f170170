#pragma once

#include <vector>

#include "model/reach.hpp"
#include "run/method.hpp"

namespace killdice::runner {

/// That of each histogram of the scenario's tally, or nothing if there is no count among them.
/// The vector engine tells it from a rules file's compiled form, if there is one. The reference
/// engine does without, and misses more.
std::vector<model::Reach> reach_of(Engine engine, const model::Scenario& scenario,
                                   const model::Expressions& expressions);

}  // namespace killdice::runner
