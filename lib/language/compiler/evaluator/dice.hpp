#pragma once

#include "language/compiler/evaluator/machine.hpp"

// Making dice, and throwing one.
namespace killdice::language::compiler {

/// A die whose faces are not listed, such as `3d6`.
Term plain_die(Machine& m, const Die& die);
/// `d(sides)`, `die(faces)` and `bell(spread, limit)`.
Term die_of_sides(Machine& m, Term sides);
Term die_of_faces(Machine& m, Term faces, Term items);
Term bell_die(Machine& m, Term spread, Term limit);

Term roll(Machine& m, Term die);
Term chance(Machine& m, Term percent);

/// A draw of the number of one of the Faces, and what that face shows.
Id draw_face(Heap& heap, int die, int region, Id guard);
Term face_shown(Heap& heap, int die, Id face);

}  // namespace killdice::language::compiler
