#pragma once

#include "language/syntax/tree.hpp"
#include "language/values/heap.hpp"

// Making dice.
namespace killdice::language {

/// `d(sides)`.
Value numbered_die(Heap& heap, Value sides);
/// `die(…)` of a list of faces, or of a dict of faces and weights.
Value die_of_faces(Heap& heap, const List& faces);
Value die_of_weights(Heap& heap, const Dict& weights);
Value bell_die(Heap& heap, Value spread, Value limit);
/// `left + right` or `left - right`, of which one is a die.
Value sum_of_dice(Heap& heap, BinaryOp op, Value left, Value right);
/// `faces` is a list or a tuple.
Value rerolled_die(Heap& heap, Value die, Value faces);
/// `times` is None if it was left out.
Value exploding_die(Heap& heap, Value die, Value times);
/// A die that is spelt out, alone or in a sum with others and with whole numbers: `2d6 + 1`. Unset
/// for anything else.
Value written_die(Heap& heap, const Expr& expr);

}  // namespace killdice::language
