#pragma once

#include "language/compiler/evaluator/machine.hpp"

// Truth, equality, order and identity of terms. Each gives a flag.
namespace killdice::language::compiler {

Id truth_of(Machine& m, Term term);
Id equals(Machine& m, Term a, Term b);
/// `a == b`, for which some kinds are a fault.
Id equals_as_written(Machine& m, Term a, Term b);
/// `a < b`, or `a <= b`.
Id precedes(Machine& m, Term a, Term b, bool or_equal = false);
/// `a is b`.
Id is_same(Machine& m, Term a, Term b);
/// `item in container`.
/// How many items of a list, a tuple or a range equal this one.
Id count_of(Machine& m, Term list, Term item);
Id contains(Machine& m, Term container, Term item);

}  // namespace killdice::language::compiler
