#pragma once

#include <span>
#include <vector>

#include "ir/form.hpp"
#include "model/reach.hpp"

namespace killdice::ir {

/// That of each result. `inputs` has that of each input, if the form has any.
std::vector<model::Reach> reach_of(const Ssa& ssa, std::span<const model::Reach> inputs = {});

// What it is worked out from: probes.cpp and early_ranges.cpp.

/// What a few fixed trials show when every loop is entered, and each test outside the loops is a
/// toss of a coin. They come to what is rare, and tell sizes that ranges cannot.
struct Probes {
  /// How far a loop that only some trials come to moves each value that it carries, by the place of
  /// its `after` node. Other places have {0, 0}.
  std::vector<Interval> moves;
  /// How far from 0 each result has been.
  std::vector<double> result_sizes;
};

Probes probe(const Ssa& ssa);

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
