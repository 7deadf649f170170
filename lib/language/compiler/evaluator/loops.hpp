#pragma once

#include <vector>

#include "language/compiler/evaluator/machine.hpp"

// Loops: each is unrolled, or becomes a region.
namespace killdice::language::compiler {

struct LoopSite {
  Position at;
  /// The cells of the function that the loop is in.
  Cell frame;
  int frame_size;
  /// Which of them are read before they are set, in a later round or after the loop. Null for none.
  const std::vector<bool>* live = nullptr;
  /// Each round makes a slot of a list.
  bool must_unroll = false;
};

void repeat_while(Machine& m, const LoopSite& site, Callback<Id()> test, Action round);
/// Gives `round` each number from 0 and before `count`.
void repeat_count(Machine& m, const LoopSite& site, Id count, Callback<void(Id)> round);

}  // namespace killdice::language::compiler
