#pragma once

#include <cstdint>

#include "model/settings.hpp"

namespace killdice::testing {

/// So many scenarios in a row put each of a kind's parameters at each end of its range.
int scenarios_a_round(const model::Kind& kind);

/// A scenario drawn from a kind's declarations, whose values fit together. Its `number` says which
/// parameter is at which end; either a few others or all of them are moved as well. The same seed
/// and number give the same scenario on any machine.
model::Settings random_scenario(const model::Kind& kind, std::uint64_t seed, int number);

}  // namespace killdice::testing
