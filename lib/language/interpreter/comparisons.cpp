#include "language/interpreter/builder.hpp"

namespace killdice::language {
namespace {

template <CompareOp Op>
struct Comparison final : TestNode<Comparison<Op>> {
  Operand left, right;

  bool test(Machine& machine, Frame frame) const override {
    const Value a = left(machine, frame);
    const Value b = right(machine, frame);
    if (a.is_integer() && b.is_integer()) return holds(a.whole(), b.whole());
    if constexpr (Op == CompareOp::equal || Op == CompareOp::not_equal) {
      const bool by_identity =
          a.is(Type::word) ? b.is(Type::word) : a.is(Type::record) && b.is(Type::record);
      if (by_identity) return holds(a.identity(), b.identity());
    }
    if (a.is_number() && b.is_number()) return holds(a.number(), b.number());
    return compare(machine.blame(this->at), Op, a, b);
  }

  template <class Number>
  static bool holds(Number a, Number b) {
    if (Op == CompareOp::equal) return a == b;
    if (Op == CompareOp::not_equal) return a != b;
    if (Op == CompareOp::less) return a < b;
    if (Op == CompareOp::at_most) return a <= b;
    return Op == CompareOp::greater ? a > b : a >= b;
  }
};

/// `in` and `not in`, of something that is there whole.
struct Membership final : TestNode<Membership> {
  bool wanted;
  Operand left, right;

  bool test(Machine& machine, Frame frame) const override {
    const Value item = left(machine, frame);
    const Value items = right(machine, frame);
    if (!items.is_sequence()) return contains(machine.blame(at), items, item) == wanted;
    machine.spend(items.list().size, at);
    if (item.is(Type::word) || item.is(Type::record)) {
      bool found = false;
      for (const Value one : items.list().items()) found |= one.identity() == item.identity();
      return found == wanted;
    }
    check_findable(machine.blame(at), items.list(), item);
    for (const Value one : items.list().items()) {
      if (equal(machine, item, one)) return wanted;
    }
    return !wanted;
  }
};

/// Any comparison, and any number of them in a row.
struct Chain final : TestNode<Chain> {
  struct Link {
    CompareOp op;
    Operand operand;
    bool is_lazy;
  };
  Operand first;
  std::vector<Link> links;

  bool test(Machine& machine, Frame frame) const override {
    Value left = first(machine, frame);
    for (const Link& link : links) {
      if (link.is_lazy)
        return comes_up(machine, link.operand.walk(machine, frame), left) ==
               (link.op == CompareOp::in);
      const Value right = link.operand(machine, frame);
      if (!compare(machine.blame(at), link.op, left, right)) return false;
      left = right;
    }
    return true;
  }

  bool comes_up(Machine& machine, Walk items, Value wanted) const {
    for (Value item = items.next(); !item.is_unset(); item = items.next()) {
      machine.blame(at).spend(1);
      if (equal(machine, wanted, item)) return true;
    }
    return false;
  }
};

}  // namespace

Condition Builder::condition(const Expr& expr) {
  const auto* compare = expr.as<Compare>();
  if (is_observed_ || compare == nullptr || compare->ops.size() > 1 ||
      compare->ops[0] > CompareOp::at_least || !is_read_in_place(*compare->operands[0]) ||
      !is_read_in_place(*compare->operands[1])) {
    return {operand(expr)};
  }
  Condition made{operand(expr), operand(*compare->operands[0]), operand(*compare->operands[1])};
  for (int left = 0; left < std::ssize(made.holds); ++left) {
    made.holds[left] =
        language::compare(script_.heap, compare->ops[0], Value::of_whole(left), Value::of_whole(1));
  }
  return made;
}

void Builder::add_conditions(const Expr& expr, Conditions& conditions) {
  const auto* logical = expr.as<Logical>();
  if (is_observed_ || logical == nullptr || !logical->is_and)
    return conditions.all.push_back(condition(expr));
  for (const ExprPtr& part : logical->operands) add_conditions(*part, conditions);
}

const Node& Builder::comparison(const Compare& compare, Position at) {
  if (const Node* told = roll_against(compare, at)) return *told;
  const auto fill = [&](auto& node) -> const Node& {
    node.left = operand(*compare.operands[0]);
    node.right = operand(*compare.operands[1]);
    return node;
  };
  if (compare.ops.size() == 1 && !is_lazy(*compare.operands[1])) {
    switch (compare.ops[0]) {
      case CompareOp::equal:
        return fill(add<Comparison<CompareOp::equal>>(at));
      case CompareOp::not_equal:
        return fill(add<Comparison<CompareOp::not_equal>>(at));
      case CompareOp::less:
        return fill(add<Comparison<CompareOp::less>>(at));
      case CompareOp::at_most:
        return fill(add<Comparison<CompareOp::at_most>>(at));
      case CompareOp::greater:
        return fill(add<Comparison<CompareOp::greater>>(at));
      case CompareOp::at_least:
        return fill(add<Comparison<CompareOp::at_least>>(at));
      case CompareOp::in:
      case CompareOp::not_in: {
        auto& node = add<Membership>(at);
        node.wanted = compare.ops[0] == CompareOp::in;
        return fill(node);
      }
      default:
        break;
    }
  }
  auto& node = add<Chain>(at);
  node.first = operand(*compare.operands[0]);
  for (std::size_t i = 0; i < compare.ops.size(); ++i) {
    const Expr& next = *compare.operands[i + 1];
    node.links.push_back({compare.ops[i], operand(next), is_lazy(next)});
  }
  return node;
}

}  // namespace killdice::language
