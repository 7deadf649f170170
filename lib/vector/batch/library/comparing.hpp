#pragma once

#include "language/syntax/tree.hpp"
#include "vector/batch/machine/choices.hpp"

// Python's truth, equality and order. Each gives a flag in each lane.
namespace killdice::vector::batch {

using language::CompareOp;

Column truth_of_other(Machine& m, const Wide& value);
inline Column truth_of(Machine& m, const Wide& value) {
  return value.is(Type::flag) ? value.number() : truth_of_other(m, value);
}

/// As items of a list are compared, which is never a mistake.
Column are_equal(Machine& m, const Wide& a, const Wide& b, int depth = 0);
Column comes_before(Machine& m, const Wide& a, const Wide& b, int depth = 0);
/// A comparison as it is written in a file.
Column compare(Machine& m, CompareOp op, const Wide& left, const Wide& right);

/// Faults if a list or a range is looked for among nothing but numbers.
void check_findable(Machine& m, const Wide& sequence, const Wide& item);

/// `by_type` for a test.
template <class Test>
Column flags_by_type(Machine& m, const Wide& value, const Test& test) {
  return by_type(m, value, [&](const Wide& typed) { return Wide::flag(test(typed)); }).number();
}

}  // namespace killdice::vector::batch
