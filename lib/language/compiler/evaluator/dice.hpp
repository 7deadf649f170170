#pragma once

#include "language/compiler/evaluator/machine.hpp"

// Making dice, and throwing one.
namespace killdice::language::compiler {

/// A die whose faces are not listed, such as `3d6`.
AbstractValue plain_die(Machine& m, const Die& die);
/// `d(sides)`, `die(faces)` and `bell(spread, limit)`.
AbstractValue die_of_sides(Machine& m, AbstractValue sides);
AbstractValue die_of_faces(Machine& m, AbstractValue faces, AbstractValue items);
AbstractValue bell_die(Machine& m, AbstractValue spread, AbstractValue limit);

AbstractValue roll(Machine& m, AbstractValue die);
AbstractValue chance(Machine& m, AbstractValue percent);

/// A draw of the number of one of the Faces, and what that face shows.
Id draw_face(Heap& heap, int die, int region, Id guard);
AbstractValue face_shown(Heap& heap, int die, Id face);

}  // namespace killdice::language::compiler
