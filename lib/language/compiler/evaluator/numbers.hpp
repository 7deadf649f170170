#pragma once

#include <string_view>

#include "language/compiler/evaluator/machine.hpp"
#include "language/compiler/operations.hpp"

// Arithmetic on terms, with its faults.
namespace killdice::language::compiler {

/// The node of any number.
Id number_of(Machine& m, Term term, std::string_view fault = "this needs a number");
/// The node of a whole number, True or False. It is a whole node.
Id integer_of(Machine& m, Term term, std::string_view fault = "this needs a whole number");

Term arithmetic(Machine& m, BinaryOp op, Term a, Term b);
Term absolute(Machine& m, Term a);
Term square_root(Machine& m, Term a);

Term rounded(Machine& m, Term a, Rounding rounding);
Term rounded_to(Machine& m, Term a, Term digits);

/// Exact arithmetic on whole nodes, for working out places and lengths: a step on the way may be
/// beyond the whole numbers.
Id exactly(Graph& graph, Op op, Id a, Id b);
/// A node whose value is whole, as a whole node.
inline Id as_whole(Graph& graph, Id id) { return graph.make(Op::floor, false, id); }

}  // namespace killdice::language::compiler
