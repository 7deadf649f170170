#pragma once

#include <vector>

#include "ir/form.hpp"

namespace killdice::ir {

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

}  // namespace killdice::ir
