#pragma once

#include <memory>
#include <vector>

#include "dice/address.hpp"
#include "model/sampler.hpp"
#include "strategy/chooser.hpp"

namespace killdice::strategy {

/// Plays a block of trials by a policy, with the learning sides' choices written to the tape, and
/// gives each trial's value of the aim. Threads may call it at the same time. Throws Fault.
using PractiseBlock = std::function<std::vector<double>(std::shared_ptr<const model::Policy> policy,
                                                        const dice::Address& address, int trials,
                                                        Tape& tape, const model::Heartbeat& beat)>;

}  // namespace killdice::strategy
