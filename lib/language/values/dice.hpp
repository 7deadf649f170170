#pragma once

#include "language/values/heap.hpp"

// Making dice.
namespace killdice::language {

/// `d(sides)`.
Value numbered_die(Heap& heap, Value sides);
/// `die(…)` of a list of faces, or of a dict of faces and weights.
Value die_of_faces(Heap& heap, const List& faces);
Value die_of_weights(Heap& heap, const Dict& weights);
Value bell_die(Heap& heap, Value spread, Value limit);

}  // namespace killdice::language
