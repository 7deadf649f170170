#pragma once

#include <vector>

#include "analysis/goal.hpp"
#include "service/reading/read_scenario.hpp"

namespace killdice::service {

/// The request's targets or, if it has none, the scenario's expectations. Throws InputError.
std::vector<analysis::Goal> read_goals(const Request& request, const ChangedScenario& scenario);

}  // namespace killdice::service
