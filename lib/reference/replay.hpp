#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "model/kind.hpp"
#include "reference/events.hpp"

// The trials of a plain run on this engine, one at a time. They count from 0 here, block after
// block, and none costs more to reach than the block that it is in.
namespace killdice::reference {

struct Replay {
  std::vector<Event> events;
  /// The trial's value of each of the kind's metrics.
  std::vector<int> metrics;
  /// What a rules file's own functions did, each with its place among the events.
  std::vector<language::Deed> deeds{};
};

Replay replay(const model::Scenario& scenario, std::uint64_t seed, std::uint64_t trial);

/// The first trial of a block that passes the test.
std::optional<std::uint64_t> find_in_block(const model::Scenario& scenario, std::uint64_t seed,
                                           std::uint64_t block, const model::Expression& test);

}  // namespace killdice::reference
