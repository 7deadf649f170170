#pragma once

#include <vector>

#include "exact/rules/planning/slice.hpp"

// Two ways to make fewer states of what a loop carries: counters.cpp and latches.cpp.
namespace killdice::exact::rules {

/// For each node, those that have it as an operand.
using Readers = std::vector<std::vector<Id>>;

/// Whether a carried value is a counter: its loop adds to it, and never looks at it. If so, it is
/// made the constant 0 in `nodes`, so that its next value is what a round adds. A round is then
/// worked out once, however far the counter has got.
bool count_from_zero(const Ssa& ssa, const Readers& readers, Id carried, std::vector<Node>& nodes);

/// A loop that makes a list afresh reads the one from before the loop only until a flag that it
/// carries is set, and the flag then stays set. As invariants, the old list's items would keep
/// states apart for ever. This makes them states, which become a constant when the flag is set.
///
/// The loop's region is from `loop` to `repeat`. It adds to `nodes`.
void forget_when_latched(const Ssa& ssa, const Readers& readers, Id loop, Id repeat,
                         LoopParts& parts, std::vector<Node>& nodes);

}  // namespace killdice::exact::rules
