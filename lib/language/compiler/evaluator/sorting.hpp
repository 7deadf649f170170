#pragma once

#include <vector>

#include "language/compiler/evaluator/machine.hpp"

namespace killdice::language::compiler {

/// Puts numbers in order, highest first.
void sort_descending(Heap& heap, std::vector<Id>& numbers);

/// The contents in the order of the slots' keys. Those with equal keys stay in their order.
AbstractValue sorted_by_keys(Machine& m, const Contents& list, bool descending);

}  // namespace killdice::language::compiler
