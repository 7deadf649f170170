#pragma once

#include "ir/graph.hpp"

namespace killdice::ir {

/// A range that holds a carried node in all of a loop's rounds, found from how far one round can
/// move it: a counter that starts at 0 and gains 2 at most is at most 20 after 10 rounds.
///
/// A node on the way whose own range ends within `trusted` of 0 is taken at that end, and is not
/// looked into.
/// It adds to `nodes_seen`, which is a measure of its time.
Interval range_in_rounds(const Graph& graph, Id carried, Id next, double rounds, double trusted,
                         std::int64_t& nodes_seen);

}  // namespace killdice::ir
