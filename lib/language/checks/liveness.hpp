#pragma once

#include <unordered_map>
#include <vector>

#include "language/syntax/program.hpp"

namespace killdice::language {

/// The slots of a function's frame that may be read before they are next set. The variables of
/// comprehensions and lambdas are never among them.
struct LiveSlots {
  struct Around {
    /// Of a loop: from the start of any round, or from its end.
    std::vector<bool> before;
    std::vector<bool> after;
  };

  std::vector<bool> at_start;
  /// For each `if`, `while` and `for`.
  std::unordered_map<const Statement*, Around> around;
};

LiveSlots live_slots_of(const Function& function);

}  // namespace killdice::language
