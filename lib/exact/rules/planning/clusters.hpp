#pragma once

#include <optional>
#include <span>
#include <vector>

#include "exact/rules/planning/progress.hpp"
#include "exact/rules/states/budget.hpp"

namespace killdice::exact::rules {

/// Some draws and what is asked of them, which read little of the state and have few outcomes. A
/// cluster is worked out once for each value of what it reads, and then thrown as one die.
struct Cluster {
  Block block{};
  /// The places of its tasks in the block that it is part of.
  std::vector<int> places{};
  int draws = 0;
};

/// The best cluster that begins with the first of the block's remaining throws, if any would pay.
std::optional<Cluster> find_cluster(const Block& block, const Progress& progress,
                                    std::span<const Throw> throws, const Sizes& sizes,
                                    Budget& budget);

}  // namespace killdice::exact::rules
