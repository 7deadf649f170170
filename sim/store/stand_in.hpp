#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "sim/store/plan.hpp"

namespace killdice::sim {

/// A sharded job as its folders tell it, with none of its rules or expressions read. So its pieces
/// merge even if this release refuses those, or takes them to mean something else.
struct StandIn {
  /// It has the job's cells, metrics and method, and cannot be played.
  SweepPlan plan;
  /// For `JobSpec::stored_entries`.
  std::string entries;
};

/// From the first piece's stored plan, and the folders of all the pieces in order. Throws Malformed
/// or InputError if they do not tell of one job.
StandIn stand_in_for(std::string_view plan, const std::vector<std::filesystem::path>& pieces);

}  // namespace killdice::sim
