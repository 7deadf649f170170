#include "ir/copier.hpp"

namespace killdice::ir {

Copier::Copier(const Ssa& from) : graph(from), from_(from), copies_(from.nodes.size(), kNoId) {}

Id Copier::unguarded_draw(Op op, Id operand, int detail) {
  const Id draw = graph.draw(op, graph.region(), Graph::kTrue, operand, detail);
  graph.keep(draw);
  return graph.range(draw).is_point() ? graph.constant(graph.value(draw)) : draw;
}

Id Copier::copy(Id old, Interval range) {
  const Node& node = from_[old];
  const Id a = (*this)[node.operands[0]];
  const Id b = (*this)[node.operands[1]];
  Id& copy = copies_[old];
  switch (node.op) {
    case Op::constant:
      return copy = graph.constant(node.range.low);
    case Op::table:
      return copy = graph.table(from_.tables[node.detail], a, b);
    case Op::check:
      graph.check(a, node.detail);
      return kNoId;
    case Op::loop:
      graph.open_loop(a, node.detail);
      return kNoId;
    case Op::carried:
      graph.keep(copy = graph.carry(a, range, node.decimal, node.detail));
      return copy;
    case Op::repeat:
      for (Id carried = node.operands[1] + 1; from_[carried].op == Op::carried; ++carried) {
        graph.set_next(copies_[carried], copies_[from_[carried].operands[1]]);
      }
      return copy = graph.close_loop(a);
    case Op::after:
      return copy = graph.after(a, b);
    case Op::input:
      return copy = graph.input(node.detail, node.range, node.decimal);
    default:
      if (is_draw(node.op)) return copy = unguarded_draw(node.op, b, node.detail);
      return copy = graph.make(node.op, node.decimal, a, b, (*this)[node.operands[2]]);
  }
}

Ssa Copier::finish() && {
  std::vector<Id> results;
  results.reserve(from_.results.size());
  for (const Id result : from_.results) results.push_back(copies_[result]);
  return std::move(graph).finish(results);
}

}  // namespace killdice::ir
