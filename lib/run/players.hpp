#pragma once

#include <array>
#include <stop_token>

#include "run/method.hpp"

namespace killdice::runner {

/// A scenario with its policy, which the engines need if it has choices. Any side that is to play
/// its best is solved for by the exact engine, if that is the method's and nothing that matters is
/// hidden, and otherwise learns. The last few are kept, so a search does that once for all its
/// rounds. Throws Refusal, Fault, exact::Stopped, and whatever `beat` does.
model::Scenario with_players(const Method& method, model::Scenario scenario,
                             const std::stop_token& stop = {}, const model::Heartbeat& beat = {});

/// The same at once, for a scenario that will not be played: the best sides have no tactics.
model::Scenario with_untrained_players(model::Scenario scenario);

/// The sides that have choices, and are to play their best.
std::array<bool, model::kSides> best_sides(const model::Scenario& scenario);

/// That of a scenario that has been given its players.
const model::Policy& policy_of(const model::Scenario& scenario);
/// Whether any side of such a scenario has had to learn.
bool has_learned(const model::Scenario& scenario);

}  // namespace killdice::runner
