#pragma once

#include <array>
#include <cstdint>

#include "run/method.hpp"

namespace killdice::runner {

/// The interpreter's steps in a trial of a scenario with choices: those with the usual options or
/// with options at random, whichever are more.
double steps_of_trial(const model::Scenario& scenario);

/// The trials that its sides learn from.
std::uint64_t practice_of(const model::Scenario& scenario);

/// Has these sides learn, against the way that the scenario's play gives any other. Only the
/// method's seed bears on what they learn: practice is on the vector engine wherever that can play
/// the rules. Throws Fault, and whatever `beat` does.
model::Policy learn(const Method& method, const model::Scenario& scenario,
                    std::array<bool, model::kSides> learns, const model::Heartbeat& beat);

}  // namespace killdice::runner
