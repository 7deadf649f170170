#pragma once

#include "compiler/oracles/verdict.hpp"

namespace killdice::testing {

/// Holds the batch interpreter to the plain one, whether or not a run would choose it. The counts
/// must fit, and be the same on another instruction set. A scripted game, as GameOptions has it, is
/// compared trial by trial. The seed also says how long a batch is.
Verdict judge_batches(const model::Settings& settings, std::uint64_t seed, bool is_scripted);

/// A random whole game, and what comes of it. Seven in eight are scripted, and one in five is
/// risky.
std::string game_for(std::uint64_t seed);
Verdict try_game(std::uint64_t seed);

}  // namespace killdice::testing
