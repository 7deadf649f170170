#pragma once

#include <string>
#include <vector>

#include "service/commands/sweep/plan.hpp"
#include "service/core/content.hpp"

namespace killdice::service {

/// Of a run or a sweep.
Content present_sweep(const Results& results, const Style& style);

/// What can be said before any cell is played: the title, what was changed, and any given test.
Document opening_of(const SweepPlan& plan, const Style& style);

/// The names of the figures that it will have whatever the trials show, its scenery aside.
std::vector<std::string> sure_figures(const SweepPlan& plan);

}  // namespace killdice::service
