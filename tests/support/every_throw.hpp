#pragma once

#include <cstdint>
#include <optional>

#include "model/kind.hpp"

namespace killdice::testing {

/// The odds of a rules file's scenario, found by having the interpreter play a trial for every way
/// in which the dice can fall. Ways less likely than `rarest` are dropped. It gives nothing if
/// there are more than `most_trials` ways, and throws model::Fault if any that is played has a
/// fault.
std::optional<model::Odds> walk_every_throw(const model::Scenario& scenario,
                                            std::uint64_t most_trials, double rarest = 1e-18);

}  // namespace killdice::testing
