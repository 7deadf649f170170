#pragma once

#include "page_front_end.hpp"

// A run or a sweep on several workers, which share no memory. Each plays some cells, or a part of
// one cell's blocks, and one then adds up the tallies. Any way of sharing gives the same counts.
namespace killdice::web {

/// How many tasks there are, and whether one may be split.
Json plan_shares(PageFrontEnd& front, const Json& request);

/// Plays `part` of `parts` of each task from `first` to `end`. It gives their results as a text
/// for `gather_shares`, and its whole cells for `draw_cells`. A fault ends it at that task.
Json play_share(PageFrontEnd& front, const Json& request);

/// A sweep's charts, from the cells that are finished so far.
Json draw_cells(PageFrontEnd& front, const Json& request);

/// The answer, from the results of every share in any order. If one of them met a fault, it gives
/// the first fault and the cells before it instead.
Json gather_shares(PageFrontEnd& front, const Json& request);

}  // namespace killdice::web
