#include "language/compiler/operations.hpp"

#include <array>
#include <cmath>

#include "language/limits.hpp"

namespace killdice::language::compiler {

using ir::Graph;
using ir::Id;
using ir::Op;

Op op_of(BinaryOp op) {
  // In the order of BinaryOp.
  constexpr std::array kOps = {Op::add,          Op::subtract, Op::multiply, Op::divide,
                               Op::floor_divide, Op::modulo,   Op::power};
  return kOps.at(static_cast<std::size_t>(op));
}

Id overflows(Graph& graph, Id node, bool decimal) {
  const double most = decimal ? std::nextafter(ir::kBeyondDecimal, 0.0) : kLargestWhole;
  if (ir::Interval{-most, most}.holds(graph.range(node))) return Graph::kFalse;
  return graph.either(graph.less(graph.constant(most), node),
                      graph.less(node, graph.constant(-most)));
}

Id round_to_whole(Graph& graph, Id number, Rounding rounding) {
  const auto down = [&](Id id) { return graph.make(Op::floor, false, id); };
  const Id floor = down(number);
  if (!graph[number].decimal) return number;
  if (rounding == Rounding::down) return floor;
  if (rounding == Rounding::nearest)
    return down(graph.make(Op::round, true, number, Graph::kFalse));
  const Id up =
      graph.subtract(Graph::kFalse, down(graph.make(Op::subtract, true, Graph::kFalse, number)));
  return rounding == Rounding::up ? up : graph.select(graph.less(number, Graph::kFalse), up, floor);
}

}  // namespace killdice::language::compiler
