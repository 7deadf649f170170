#pragma once

#include <cstdint>

#include "ir/graph.hpp"
#include "language/syntax/tree.hpp"

// The language's arithmetic as nodes of the compiled form, for rules files and expressions alike.
// The caller knows the types, and words the faults.
namespace killdice::language::compiler {

ir::Op op_of(BinaryOp op);

/// Whether it has a divisor, which may not be 0.
inline bool divides(BinaryOp op) {
  return op == BinaryOp::divide || op == BinaryOp::floor_divide || op == BinaryOp::modulo;
}

/// A flag: whether the node has run into the end of its type, where every operation saturates.
ir::Id overflows(ir::Graph& graph, ir::Id node, bool decimal);

enum class Rounding : std::uint8_t { down, up, towards_zero, nearest };

/// A whole node, which may have overflowed. A half goes to the nearest even number, as in Python.
ir::Id round_to_whole(ir::Graph& graph, ir::Id number, Rounding rounding);

}  // namespace killdice::language::compiler
