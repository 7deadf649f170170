#pragma once

#include <memory>
#include <vector>

#include "exact/rules/plan.hpp"

namespace killdice::exact::rules {

/// Its guard, the first value of each that it carries, and its invariants.
std::vector<Id> inputs_of_loop(const LoopParts& parts);

/// The kernel of a loop, from those inputs to what the task gives.
std::unique_ptr<Kernel> loop_kernel(Context& context, const Task& task);

}  // namespace killdice::exact::rules
