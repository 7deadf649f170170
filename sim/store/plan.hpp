#pragma once

#include <string>

#include "service/commands/sweep/plan.hpp"

namespace killdice::sim {

using service::SweepPlan;

/// The plan as the first piece's journal keeps it for `merge`. The title and the metric of interest
/// are left to the manifest. Names and values are kept as text, which later releases can read:
/// see service/saved/stored_plan.hpp.
std::string encode(const SweepPlan& plan);

}  // namespace killdice::sim
