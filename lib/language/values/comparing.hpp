#pragma once

#include "language/syntax/tree.hpp"
#include "language/values/heap.hpp"

// Python's truth, equality and order.
namespace killdice::language {

bool is_true(Heap& heap, Value value);

/// As items of a list or keys of a dict are compared, which is never a mistake.
bool same_contents(Heap& heap, Value a, Value b, int depth);
inline bool equal(Heap& heap, Value a, Value b, int depth = 0) {
  if (a.identity() == b.identity()) return true;
  const bool is_its_identity =
      a.is(Type::word) || a.is(Type::record) || (a.is(Type::whole) && b.is(Type::whole));
  return !is_its_identity && same_contents(heap, a, b, depth);
}

/// Below, at or above 0 as `a` comes before, with or after `b`.
int order(Heap& heap, Value a, Value b, int depth = 0);
inline bool comes_before(Heap& heap, Value a, Value b) {
  return a.is_integer() && b.is_integer() ? a.whole() < b.whole() : order(heap, a, b) < 0;
}

/// Faults if a list or a range is looked for among nothing but numbers.
void check_findable(Heap& heap, const List& list, Value item);

bool contains(Heap& heap, Value container, Value item);

/// A comparison as it is written in a file.
bool compare(Heap& heap, CompareOp op, Value left, Value right);

}  // namespace killdice::language
