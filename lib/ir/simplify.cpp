// Algebraic simplification. The operands of a commutative operation come in order of age, with a
// constant last. Constants move outwards through sums, where they meet and cancel.
#include <algorithm>

#include "ir/graph.hpp"

namespace killdice::ir {
namespace {

/// How many levels of `and` a proof may open.
constexpr int kProofDepth = 3;
/// Sums of a few numbers within this cannot overflow, so they may be done in any order.
constexpr Interval kSafeToReorder = {-kLargestWhole / 4.0, kLargestWhole / 4.0};

}  // namespace

bool Graph::is_exact(Id id) const { return !nodes_[id].decimal && kSafeToReorder.holds(range(id)); }

std::pair<Id, double> Graph::split_offset(Id id) const {
  const Node& node = nodes_[id];
  if (node.op == Op::add && is_constant(node.operands[1]) && is_exact(id) &&
      is_exact(node.operands[0])) {
    return {node.operands[0], value(node.operands[1])};
  }
  return {id, 0};
}

/// Whether `other` is surely `truth` when `flag` is 1.
bool Graph::implies(Id flag, Id other, bool truth, int depth) const {
  if (flag == other) return truth;
  const Node& known = nodes_[flag];
  const Node& asked = nodes_[other];
  if (asked.op == Op::not_) return implies(flag, asked.operands[0], !truth, depth);
  if (known.op == Op::not_ && known.operands[0] == other) return !truth;
  if (depth == 0) return false;
  if (known.op == Op::and_ && (implies(known.operands[0], other, truth, depth - 1) ||
                               implies(known.operands[1], other, truth, depth - 1))) {
    return true;
  }
  return asked.op == Op::and_ && !truth &&
         (implies(flag, asked.operands[0], false, 0) || implies(flag, asked.operands[1], false, 0));
}

Id Graph::simplify(Op op, bool decimal, Id a, Id b, Id c) {
  switch (op) {
    case Op::add:
      if (b == kFalse) return a;
      return is_exact(a) && is_exact(b) ? simplify_add(a, b) : kNoId;
    case Op::subtract:
      if (b == kFalse) return a;
      if (a == b) return kFalse;
      return decimal ? kNoId : simplify_subtract(a, b);
    case Op::multiply:
      if (b == kTrue) return a;
      if (nodes_[a].is_flag()) return select(a, b, kFalse);
      return nodes_[b].is_flag() ? select(b, a, kFalse) : kNoId;
    case Op::divide:
      return b == kTrue ? a : kNoId;
    case Op::floor_divide:
      return b == kTrue && !decimal ? a : kNoId;
    case Op::modulo:
      return range(a).low >= 0 && range(a).high < range(b).low ? a : kNoId;
    case Op::minimum:
    case Op::maximum:
      return simplify_extreme(op, a, b);
    case Op::absolute:
      return range(a).low >= 0 ? a : kNoId;
    case Op::round:
      return !nodes_[a].decimal && range(b).low >= 0 ? a : kNoId;
    case Op::floor:
      return nodes_[a].decimal ? kNoId : a;
    case Op::less:
      return simplify_less(a, b);
    case Op::equal:
      return simplify_equal(a, b);
    case Op::and_:
      return simplify_and(a, b);
    case Op::not_:
      return nodes_[a].op == Op::not_ ? nodes_[a].operands[0] : kNoId;
    case Op::select:
      return simplify_select(a, b, c);
    default:
      return kNoId;
  }
}

Id Graph::simplify_add(Id a, Id b) {
  const auto [x, x_offset] = split_offset(a);
  const auto [y, y_offset] = split_offset(b);
  if (is_constant(b)) {
    const Node sum = nodes_[a];
    if (sum.op == Op::subtract && is_constant(sum.operands[0]) && is_exact(sum.operands[0])) {
      return subtract(constant(value(sum.operands[0]) + value(b)), sum.operands[1]);
    }
    return x == a ? kNoId : plus(x, x_offset + value(b));
  }
  if (x != a || y != b) return plus(add(x, y), x_offset + y_offset);
  for (const auto& [term, other] : {std::pair(a, b), std::pair(b, a)}) {
    const Node node = nodes_[term];
    if (node.op != Op::subtract || !is_exact(node.operands[0])) continue;
    if (node.operands[1] == other) return node.operands[0];
    if (is_constant(node.operands[0])) {
      return add(subtract(other, node.operands[1]), node.operands[0]);
    }
  }
  return kNoId;
}

Id Graph::simplify_subtract(Id a, Id b) {
  if (is_constant(b)) return plus(a, -value(b));
  const Node left = nodes_[a];
  const Node right = nodes_[b];
  // `men - min(hits, men)` cannot be negative, which intervals see only in this form.
  if (right.op == Op::minimum && (right.operands[0] == a || right.operands[1] == a)) {
    return maximum(subtract(a, right.operands[right.operands[0] == a ? 1 : 0]), kFalse);
  }
  if (!is_exact(a) || !is_exact(b)) return kNoId;
  const auto [x, x_offset] = split_offset(a);
  const auto [y, y_offset] = split_offset(b);
  if (x != a || y != b) return plus(subtract(x, y), x_offset - y_offset);
  if (left.op == Op::add && left.operands[0] == b) return left.operands[1];
  if (left.op == Op::add && left.operands[1] == b) return left.operands[0];
  if (right.op == Op::subtract && right.operands[0] == a) return right.operands[1];
  if (right.op == Op::subtract && is_constant(right.operands[0]) && is_exact(right.operands[0])) {
    return plus(add(a, right.operands[1]), -value(right.operands[0]));
  }
  return kNoId;
}

Id Graph::simplify_extreme(Op op, Id a, Id b) {
  const bool least = op == Op::minimum;
  if (a == b || range(a).high <= range(b).low) return least ? a : b;
  if (range(b).high <= range(a).low) return least ? b : a;
  if (nodes_[a].is_flag() && nodes_[b].is_flag()) return least ? both(a, b) : either(a, b);
  const Node inner = nodes_[a];
  if (inner.op == op && is_constant(b) && is_constant(inner.operands[1])) {
    return make(op, false, inner.operands[0], make(op, false, b, inner.operands[1]));
  }
  const auto [x, x_offset] = split_offset(a);
  const auto [y, y_offset] = split_offset(b);
  return x != a && x_offset == y_offset ? plus(make(op, false, x, y), x_offset) : kNoId;
}

/// A whole number against a constant always becomes `constant < number`, or its negation.
Id Graph::simplify_less(Id a, Id b) {
  if (a == b) return kFalse;
  if (const Interval truth = apply(Op::less, false, range(a), range(b), {}); truth.is_point()) {
    return constant(truth.low);
  }
  if (is_constant(b) && !nodes_[a].decimal) {
    return negate(less(constant(std::ceil(value(b)) - 1), a));
  }
  if (nodes_[b].decimal) return kNoId;
  const auto [y, y_offset] = split_offset(b);
  if (!is_constant(a)) {
    const auto [x, x_offset] = split_offset(a);
    return x != a && x_offset == y_offset ? less(x, y) : kNoId;
  }
  const double limit = std::floor(value(a));
  if (y != b || limit != value(a)) return less(constant(limit - y_offset), y);
  const Node node = nodes_[b];
  const auto [p, q, r] = node.operands;
  if (node.is_flag()) return b;
  if (node.op == Op::select && is_constant(q) && is_constant(r)) {
    return select(p, less(a, q), less(a, r));
  }
  if (node.op == Op::subtract && is_constant(p) && is_exact(b) && is_exact(p)) {
    return less(q, constant(value(p) - limit));
  }
  if (node.op == Op::add && limit == 0 && range(p).low >= 0 && range(q).low >= 0 &&
      (nodes_[p].is_flag() || nodes_[q].is_flag())) {
    // The length of a list, asked whether there is anything in it. One step at a time would go too
    // deep for a long list.
    Id any = kFalse;
    std::vector<Id> flags;
    Id rest = b;
    while (nodes_[rest].op == Op::add) {
      auto [sum, flag, unused] = nodes_[rest].operands;
      if (!nodes_[flag].is_flag()) std::swap(sum, flag);
      if (!nodes_[flag].is_flag() || range(sum).low < 0) break;
      flags.push_back(flag);
      rest = sum;
    }
    if (rest == b) return kNoId;
    any = less(kFalse, rest);
    for (auto flag = flags.rbegin(); flag != flags.rend(); ++flag) any = either(any, *flag);
    return any;
  }
  return kNoId;
}

Id Graph::simplify_equal(Id a, Id b) {
  if (a == b) return kTrue;
  if (nodes_[a].decimal) return kNoId;
  const auto [x, x_offset] = split_offset(a);
  if (!is_constant(b)) {
    const auto [y, y_offset] = split_offset(b);
    return x != a && x_offset == y_offset ? equal(x, y) : kNoId;
  }
  if (nodes_[b].decimal || !range(a).holds(range(b))) return kFalse;
  if (x != a) return equal(x, constant(value(b) - x_offset));
  const Node node = nodes_[a];
  if (node.op == Op::select && is_constant(node.operands[1]) && is_constant(node.operands[2])) {
    return select(node.operands[0], equal(node.operands[1], b), equal(node.operands[2], b));
  }
  if (value(b) == node.range.low) return negate(less(b, a));
  if (value(b) == node.range.high) return less(constant(value(b) - 1), a);
  return kNoId;
}

Id Graph::simplify_and(Id a, Id b) {
  if (is_constant(b)) return b == kTrue ? a : kFalse;
  for (const auto& [flag, other] : {std::pair(a, b), std::pair(b, a)}) {
    if (implies(flag, other, true, kProofDepth)) return flag;
    if (implies(flag, other, false, kProofDepth)) return kFalse;
    // x and not (x and y) is x and not y.
    if (nodes_[other].op != Op::not_ || nodes_[nodes_[other].operands[0]].op != Op::and_) continue;
    const auto [x, y, unused] = nodes_[nodes_[other].operands[0]].operands;
    if (implies(flag, x, true, 1)) return both(flag, negate(y));
    if (implies(flag, y, true, 1)) return both(flag, negate(x));
  }
  return kNoId;
}

Id Graph::simplify_select(Id flag, Id yes, Id no) {
  if (flag == kTrue || yes == no) return yes;
  if (flag == kFalse) return no;
  const Node test = nodes_[flag];
  const Node a = nodes_[yes];
  const Node b = nodes_[no];
  if (test.op == Op::not_) return select(test.operands[0], no, yes);
  if (a.op == Op::select && a.operands[0] == flag) return select(flag, a.operands[1], no);
  if (b.op == Op::select && b.operands[0] == flag) return select(flag, yes, b.operands[2]);

  if (a.is_flag() && b.is_flag()) {
    if (yes == kTrue || yes == flag) return either(flag, no);
    if (no == kFalse || no == flag) return both(flag, yes);
    if (yes == kFalse) return both(negate(flag), no);
    if (no == kTrue) return either(negate(flag), yes);
  }
  if (test.op == Op::less && test.operands[0] == yes && test.operands[1] == no) {
    return minimum(yes, no);
  }
  if (test.op == Op::less && test.operands[0] == no && test.operands[1] == yes) {
    return maximum(yes, no);
  }
  // A loop that is skipped leaves its first values.
  for (const auto& [after, first, truth] :
       {std::tuple(yes, no, true), std::tuple(no, yes, false)}) {
    const Node& node = nodes_[after];
    if (node.op != Op::after || nodes_[node.operands[0]].operands[0] != first) continue;
    const Id guard = nodes_[nodes_[node.operands[1]].operands[1]].operands[0];
    if (implies(guard, flag, truth, kProofDepth)) return after;
  }

  // One `if` inside another.
  if (a.op == Op::select && (a.operands[1] == no || a.operands[2] == no)) {
    const bool flipped = a.operands[1] == no;
    const Id inner = flipped ? negate(a.operands[0]) : a.operands[0];
    return select(both(flag, inner), a.operands[flipped ? 2 : 1], no);
  }
  if (b.op == Op::select && (b.operands[1] == yes || b.operands[2] == yes)) {
    const bool flipped = b.operands[1] == yes;
    const Id inner = flipped ? negate(b.operands[0]) : b.operands[0];
    return select(both(negate(flag), inner), b.operands[flipped ? 2 : 1], yes);
  }

  // `if flag: n += 1` is `n += flag`, unless the flag is what keeps n in bounds.
  if (!is_exact(yes) || !is_exact(no)) return kNoId;
  const Interval narrowed = range_for({Op::select, false, 0, {flag, yes, no}});
  if (narrowed != hull(a.range, b.range)) return kNoId;
  const auto [x, x_offset] = split_offset(yes);
  const auto [y, y_offset] = split_offset(no);
  if (x == y && x_offset == y_offset + 1) {
    return x_offset == 0 ? subtract(yes, negate(flag)) : add(no, flag);
  }
  if (x == y && x_offset == y_offset - 1) {
    return x_offset == 0 ? add(yes, negate(flag)) : subtract(no, flag);
  }
  if (x_offset != y_offset) return kNoId;
  for (const auto& [longer, shorter] : {std::pair(x, y), std::pair(y, x)}) {
    const Node sum = nodes_[longer];
    if (sum.op != Op::add && sum.op != Op::subtract) continue;
    auto [start, step, unused] = sum.operands;
    if (sum.op == Op::add && step == shorter) std::swap(start, step);
    if (start != shorter || !is_exact(step)) continue;
    const Id taken = select(longer == x ? flag : negate(flag), step, kFalse);
    return make(sum.op, false, longer == x ? no : yes, taken);
  }
  return kNoId;
}

/// Cuts the table down to what the index can reach, and then to where its entries differ.
Id Graph::simplify_table(Table& table, Id& row) {
  const auto [base, offset] = split_offset(row);
  const Node index = nodes_[base];
  const auto entry = [&, shift = offset](double at) { return table.at(at + shift); };
  if (is_constant(base)) return constant(entry(value(base)));
  if (index.is_flag()) return select(base, constant(entry(1)), constant(entry(0)));
  if (index.op == Op::select && is_constant(index.operands[1]) && is_constant(index.operands[2])) {
    return select(index.operands[0], constant(entry(value(index.operands[1]))),
                  constant(entry(value(index.operands[2]))));
  }
  if (index.op == Op::table) {
    Table composed = details_.tables[index.detail];
    for (double& inner : composed.entries) inner = entry(inner);
    // A table by two indexes holds only bytes.
    const auto [least, most] =
        std::minmax_element(composed.entries.begin(), composed.entries.end());
    const auto is_whole = [](double inner) { return inner == std::floor(inner); };
    if (index.operands[1] == kNoId ||
        (*most - *least <= std::numeric_limits<std::uint8_t>::max() &&
         kSafeToReorder.holds({*least, *most}) &&
         std::all_of(composed.entries.begin(), composed.entries.end(), is_whole))) {
      return this->table(std::move(composed), index.operands[0], index.operands[1]);
    }
  }

  const double first = table.first_row - offset;
  auto [low, high] = within({first, first + table.rows() - 1}, index.range);
  while (low < high && entry(low) == entry(low + 1)) ++low;
  while (low < high && entry(high) == entry(high - 1)) --high;
  if (low == high) return constant(entry(low));
  Table cut = {.first_row = static_cast<int>(low)};
  bool counts_up = is_exact(base) && is_exact(constant(entry(low)));
  for (int step = 0; step <= high - low; ++step) {
    cut.entries.push_back(entry(low + step));
    counts_up = counts_up && cut.entries.back() == cut.entries.front() + step;
  }
  if (counts_up && index.range == Interval{low, high}) return plus(base, entry(low) - low);
  if (cut.entries.size() == 2) {
    return select(less(constant(low), base), constant(cut.entries[1]), constant(cut.entries[0]));
  }
  table = std::move(cut);
  row = base;
  return kNoId;
}

}  // namespace killdice::ir
