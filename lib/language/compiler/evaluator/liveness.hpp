#pragma once

#include <unordered_map>
#include <vector>

#include "language/syntax/program.hpp"

namespace killdice::language::compiler {

/// For each `while` and `for` of a function, the slots of its frame that may be read before they
/// are next set, from the start of a round or from the end of the loop. The variables of
/// comprehensions and lambdas are never among them.
using LiveSlots = std::unordered_map<const Statement*, std::vector<bool>>;
LiveSlots live_slots_of(const Function& function);

}  // namespace killdice::language::compiler
