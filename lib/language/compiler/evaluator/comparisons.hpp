#pragma once

#include "language/compiler/evaluator/machine.hpp"

// Truth, equality, order and identity of values. Each gives a flag.
namespace killdice::language::compiler {

Id truth_of(Machine& m, AbstractValue value);
Id equals(Machine& m, AbstractValue a, AbstractValue b);
/// `a == b`, for which some kinds are a fault.
Id equals_as_written(Machine& m, AbstractValue a, AbstractValue b);
/// `a < b`, or `a <= b`.
Id precedes(Machine& m, AbstractValue a, AbstractValue b, bool or_equal = false);
/// `a is b`.
Id is_same(Machine& m, AbstractValue a, AbstractValue b);
/// `item in container`.
/// How many items of a list, a tuple or a range equal this one.
Id count_of(Machine& m, AbstractValue list, AbstractValue item);
Id contains(Machine& m, AbstractValue container, AbstractValue item);

}  // namespace killdice::language::compiler
