#pragma once

#include "exact/rules/planning/counters.hpp"

namespace killdice::exact::rules {

/// A loop that makes a list afresh reads the one from before the loop only until a flag that it
/// carries is set, and the flag then stays set. As invariants, the old list's items would keep
/// states apart for ever. This makes them states, which become a constant when the flag is set.
///
/// The loop's region is from `loop` to `repeat`. It adds to `nodes`.
void forget_when_latched(const Ssa& ssa, const Readers& readers, Id loop, Id repeat,
                         LoopParts& parts, std::vector<Node>& nodes);

}  // namespace killdice::exact::rules
