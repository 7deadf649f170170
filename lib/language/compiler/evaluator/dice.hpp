#pragma once

#include "language/compiler/evaluator/machine.hpp"
#include "language/syntax/tree.hpp"

// Making dice, and throwing one.
namespace killdice::language::compiler {

/// A die whose faces are not listed, such as `3d6`.
AbstractValue plain_die(Machine& m, const Die& die);
/// `d(sides)`, `die(faces)` and `bell(spread, limit)`.
AbstractValue die_of_sides(Machine& m, AbstractValue sides);
AbstractValue die_of_faces(Machine& m, AbstractValue faces, AbstractValue items);
AbstractValue bell_die(Machine& m, AbstractValue spread, AbstractValue limit);

using Weighed = std::vector<std::pair<AbstractValue, double>>;
/// From faces in the order in which they are numbered.
AbstractValue weighed_die(Machine& m, const Weighed& weighed);
/// A number that a die is made from, which must not depend on the dice.
double fixed_number(Machine& m, Id node);
[[noreturn]] void decline_changing_die(Machine& m);

// derived_dice.cpp
/// `left + right` or `left - right`, of which one is a die.
AbstractValue sum_of_dice(Machine& m, BinaryOp op, AbstractValue left, AbstractValue right);
AbstractValue rerolled_die(Machine& m, AbstractValue die, AbstractValue faces);
AbstractValue exploding_die(Machine& m, AbstractValue die, AbstractValue times);
AbstractValue pick_one(Machine& m, const Contents& items);
/// As contents.
AbstractValue shuffled(Machine& m, const Contents& items);

/// Of a number, that number.
AbstractValue roll(Machine& m, AbstractValue die);
AbstractValue chance(Machine& m, AbstractValue percent);

/// A draw of the number of one of the Faces, and what that face shows.
Id draw_face(Heap& heap, int die, int region, Id guard);
AbstractValue face_shown(Heap& heap, int die, Id face);

}  // namespace killdice::language::compiler
