#pragma once

#include <vector>

#include "model/reach.hpp"
#include "run/method.hpp"

namespace killdice::runner {

/// That of each histogram of the scenario's tally, as the engine that plays it can tell. It is
/// empty if there is no count among them.
std::vector<model::Reach> reach_of(Engine engine, const model::Scenario& scenario,
                                   const model::Expressions& expressions);

}  // namespace killdice::runner
