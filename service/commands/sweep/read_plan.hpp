#pragma once

#include <optional>

#include "service/commands/sweep/inquiry.hpp"

namespace killdice::service {

/// The scenario, the cells and the effort of a run or a sweep. Throws InputError.
SweepPlan read_plan(const Request& request, SweepInquiry::Command command);

/// K/N.
std::optional<Shard> read_shard(const Request& request);

}  // namespace killdice::service
