#include "language/compiler/evaluator/facts.hpp"

namespace killdice::language::compiler {

Interval Facts::noted(Id id) const {
  const bool has = static_cast<std::size_t>(id) < ranges_.size();
  return has ? within(ranges_[id], graph_.range(id)) : graph_.range(id);
}

void Facts::note(Id id, Interval range) {
  if (graph_.is_constant(id)) return;
  if (static_cast<std::size_t>(id) >= ranges_.size()) ranges_.resize(id + 1, ir::any_number(true));
  trail_.emplace_back(id, ranges_[id]);
  ranges_[id] = within(range, noted(id));
}

void Facts::assume(Id flag, bool truth, int depth) {
  const ir::Node node = graph_[flag];
  const auto [a, b, unused] = node.operands;
  note(flag, {truth ? 1.0 : 0.0, truth ? 1.0 : 0.0});
  if (node.op == Op::not_) return assume(a, !truth, depth);
  if (node.op == Op::less || node.op == Op::equal) {
    note(a, graph_.range_if(a, flag, truth, 0));
    note(b, graph_.range_if(b, flag, truth, 0));
  }
  if (node.op != Op::and_ || depth == 0) return;
  if (truth || noted(b).low == 1) assume(a, truth, depth - 1);
  if (truth || noted(a).low == 1) assume(b, truth, depth - 1);
}

Interval Facts::range(Id id, int depth) const {
  const ir::Node& node = graph_[id];
  const Interval known = noted(id);
  if (known.is_point() || trail_.empty() || node.op >= Op::table) return known;
  const auto [a, b, c] = node.operands;
  const bool is_clamp = (node.op == Op::minimum || node.op == Op::maximum) &&
                        graph_.is_constant(b) && graph_[a].op != Op::select && depth > -kDepth;
  if (depth <= 0 && node.op != Op::not_ && !is_clamp) return known;
  const int deeper = node.op == Op::not_ ? depth : depth - 1;
  if (node.op == Op::select) {
    const Interval flag = range(a, deeper);
    return flag.is_point() ? within(range(flag.low != 0 ? b : c, deeper), known) : known;
  }
  const Interval second = b == kNoId ? Interval() : range(b, deeper);
  return within(apply(node.op, node.decimal, range(a, deeper), second, {}), known);
}

Id Facts::settle(Id id) {
  while (!graph_.is_constant(id) && !trail_.empty()) {
    const ir::Node node = graph_[id];
    if (const Interval here = node.is_flag() ? range(id) : noted(id); here.is_point()) {
      return graph_.constant(here.low);
    }
    if (node.op != Op::select && node.op != Op::and_) break;
    const Interval first = range(node.operands[0]);
    if (first.is_point()) {
      if (node.op == Op::and_ && first.low == 0) return Graph::kFalse;
      id = node.operands[first.low != 0 ? 1 : 2];
    } else if (node.op == Op::and_ && range(node.operands[1]).low == 1) {
      id = node.operands[0];
    } else {
      break;
    }
  }
  return id;
}

void Facts::roll_back(std::size_t mark) {
  for (; trail_.size() > mark; trail_.pop_back()) {
    ranges_[trail_.back().first] = trail_.back().second;
  }
}

}  // namespace killdice::language::compiler
