#pragma once

#include <optional>

#include "language/compiler/evaluator/machine.hpp"

namespace killdice::language::compiler {

/// The most dice of a pool that are laid out one by one.
inline constexpr int kMostLaidOut = 64;

/// `pool(size, die)`, or if it is not sorted `rolls(size, die)`.
AbstractValue make_pool(Machine& m, AbstractValue size, AbstractValue die, bool is_sorted);
bool may_be_pool(Heap& heap, AbstractValue value);

/// The pool as contents with a slot for each die.
AbstractValue laid_out(Heap& heap, Pool& pool);
/// Makes now the draws that any later look at the pools so far could need.
void throw_all_pools(Heap& heap);
/// How many dice show the faces from `first` and before `end`.
Id dice_showing(Heap& heap, Pool& pool, int first, int end);
/// How many dice pass; or nothing, if it is better to ask each die.
std::optional<Id> count_faces(Machine& m, Pool& pool, Callback<Id(AbstractValue)> passes);
/// The total; or nothing, if the dice must be added one by one.
std::optional<Id> total_of(Machine& m, Pool& pool);

}  // namespace killdice::language::compiler
