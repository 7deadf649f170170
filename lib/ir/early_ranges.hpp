#pragma once

#include <span>
#include <vector>

#include "ir/form.hpp"
#include "model/reach.hpp"

namespace killdice::ir {

/// Each node's range when a loop goes round just twice, but any branch may be taken in any round.
/// That leaves out what only many rounds can add up to, whose tail the trials do show:
///
///     while chance(50):                  turns has the range [0, 100000], and early [0, 2];
///         turns += 1                     lost has [0, 1000000], and early [0, 400], although no
///         if turns > 9 and chance(1):    trial loses anything in its first two rounds.
///             lost += 200
///
/// A loop that only some trials come to counts whole, by `Probes::moves`, as one throw may start
/// it. `inputs` has the reach of each input, if the form has any.
std::vector<Interval> early_ranges(const Ssa& ssa, std::span<const model::Reach> inputs,
                                   std::span<const Interval> moves);

}  // namespace killdice::ir
