// Interval analysis. Each side of a `select` is narrowed by its condition, so that
// `n + 1 if n < 5 else n` is seen never to pass 5.
#include <algorithm>

#include "ir/graph.hpp"

namespace killdice::ir {
namespace {

Interval entries_for(const Table& table, Interval rows) {
  auto first = table.entries.begin();
  auto last = table.entries.end();
  if (table.columns == 1) {
    const Interval used =
        within({rows.low - table.first_row, rows.high - table.first_row}, {0, table.rows() - 1.0});
    last = first + static_cast<int>(used.high) + 1;
    first += static_cast<int>(used.low);
  }
  const auto [least, most] = std::minmax_element(first, last);
  return {*least, *most};
}

}  // namespace

Interval Graph::bounded_by(Id id, Interval range, Id flag, bool truth, int depth) const {
  const Node& test = nodes_[flag];
  const auto [a, b, unused] = test.operands;
  if (flag == id) return {truth ? 1.0 : 0.0, truth ? 1.0 : 0.0};
  if (test.op == Op::not_) return bounded_by(id, range, a, !truth, depth);
  if (test.op == Op::and_ && truth && depth > 0) {
    return bounded_by(id, bounded_by(id, range, a, true, depth - 1), b, true, depth - 1);
  }
  if ((test.op != Op::less && test.op != Op::equal) || (id != a && id != b)) return range;
  const Id other_id = id == a ? b : a;
  const Interval other = nodes_[other_id].range;
  if (test.op == Op::equal) return truth ? within(other, range) : range;
  if (nodes_[id].decimal != nodes_[other_id].decimal && !nodes_[id].decimal) return range;
  const double gap = truth && !nodes_[id].decimal ? 1 : 0;
  const bool is_lower = (id == a) == truth;
  return within(is_lower ? Interval{-kBeyondDecimal, other.high - gap}
                         : Interval{other.low + gap, kBeyondDecimal},
                range);
}

Interval Graph::range_if(Id id, Id flag, bool truth, int depth) const {
  const Node& node = nodes_[id];
  Interval range = node.range;
  if (node.op == Op::constant) return range;
  if ((node.op == Op::add || node.op == Op::subtract) && depth > 0) {
    const Interval a = range_if(node.operands[0], flag, truth, depth - 1);
    const Interval b = range_if(node.operands[1], flag, truth, depth - 1);
    range = within(apply(node.op, node.decimal, a, b, {}), range);
  }
  return bounded_by(id, range, flag, truth, kNarrowingDepth);
}

Interval Graph::range_for(const Node& node) const {
  const auto [a, b, c] = node.operands;
  switch (node.op) {
    case Op::select:
      return hull(range_if(b, a, true), range_if(c, a, false));
    case Op::table:
      return entries_for(details_.tables[node.detail], range(a));
    case Op::uniform:
      return {0, range(b).high - 1};
    case Op::weighted: {
      std::size_t outcomes = 0;
      for (const dice::Distribution& chances : *details_.families[node.detail]) {
        outcomes = std::max(outcomes, chances.size());
      }
      return {0, static_cast<double>(outcomes) - 1};
    }
    case Op::binomial:
      return {0, range(b).high};
    case Op::chance:
      return {0, 1};
    case Op::choice:
      return {0, details_.choices[node.detail].options - 1.0};
    case Op::carried:
      return hull(node.range, range(a));
    case Op::after: {
      const Node& carried = nodes_[a];
      return within(hull(range(carried.operands[0]), range(carried.operands[1])), carried.range);
    }
    case Op::constant:
    case Op::see:
    case Op::input:
    case Op::check:
    case Op::loop:
    case Op::repeat:
      return node.range;
    case Op::multiply:
      if (a == b) {
        const Interval size = apply(Op::absolute, node.decimal, range(a), {}, {});
        return apply(Op::multiply, node.decimal, size, size, {});
      }
      [[fallthrough]];
    default:
      return apply(node.op, node.decimal, range(a), b == kNoId ? Interval{} : range(b), {});
  }
}

void Graph::renew_ranges() {
  for (Id id = regions_[region_].loop; id < size(); ++id) {
    if (regions_of_[id] >= region_) nodes_[id].range = range_for(nodes_[id]);
  }
}

}  // namespace killdice::ir
