#pragma once

#include <vector>

#include "exact/rules/plan.hpp"

namespace killdice::exact::rules {

/// The key of a failure has the input's place in its batch, and then the FaultCode.
inline constexpr int kFailureWords = 2;

/// Runs a step's code on every branch of every state, and gives the next states. Branches that end
/// in a fault go to `failed`. `results` is needed only in the outermost region.
States take_step(Context& context, const Step& step, const States& states, const Branches& branches,
                 States& failed, std::vector<States>* results);

}  // namespace killdice::exact::rules
