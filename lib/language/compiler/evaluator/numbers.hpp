#pragma once

#include <string_view>

#include "language/compiler/evaluator/machine.hpp"
#include "language/compiler/operations.hpp"

// Arithmetic on values, with its faults.
namespace killdice::language::compiler {

/// The node of any number.
Id number_of(Machine& m, AbstractValue value, std::string_view fault = "this needs a number");
/// The node of a whole number, True or False. It is a whole node.
Id integer_of(Machine& m, AbstractValue value,
              std::string_view fault = "this needs a whole number");

AbstractValue arithmetic(Machine& m, BinaryOp op, AbstractValue a, AbstractValue b);
AbstractValue absolute(Machine& m, AbstractValue a);
AbstractValue square_root(Machine& m, AbstractValue a);

AbstractValue rounded(Machine& m, AbstractValue a, Rounding rounding);
AbstractValue rounded_to(Machine& m, AbstractValue a, AbstractValue digits);

/// Exact arithmetic on whole nodes, for working out places and lengths: a step on the way may be
/// beyond the whole numbers.
Id exactly(Graph& graph, Op op, Id a, Id b);
/// A node whose value is whole, as a whole node.
inline Id as_whole(Graph& graph, Id id) { return graph.make(Op::floor, false, id); }

}  // namespace killdice::language::compiler
