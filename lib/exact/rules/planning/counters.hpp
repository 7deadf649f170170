#pragma once

#include <vector>

#include "exact/rules/planning/slice.hpp"

namespace killdice::exact::rules {

/// For each node, those that have it as an operand.
using Readers = std::vector<std::vector<Id>>;

/// Whether a carried value is a counter: its loop adds to it, and never looks at it. If so, it is
/// made the constant 0 in `nodes`, so that its next value is what a round adds. A round is then
/// worked out once, however far the counter has got.
bool count_from_zero(const Ssa& ssa, const Readers& readers, Id carried, std::vector<Node>& nodes);

}  // namespace killdice::exact::rules
