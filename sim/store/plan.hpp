#pragma once

#include <string>
#include <string_view>

#include "service/sweep/plan.hpp"

namespace killdice::sim {

using service::SweepPlan;

/// The plan as the first piece's journal keeps it for `merge`. The title and the metric of interest
/// are left to the manifest. Names and values are kept as text, which later releases can read.
std::string encode(const SweepPlan& plan);

/// Throws Malformed, or InputError for a name or value that this release does not know.
SweepPlan decode_plan(std::string_view bytes, std::string title, std::string_view metric);

}  // namespace killdice::sim
