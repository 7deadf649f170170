// Arithmetic, `not`, `and` and `or`.
#include "language/interpreter/builder.hpp"
#include "language/interpreter/calculate.hpp"

namespace killdice::language {
namespace {

template <BinaryOp Op>
struct Arithmetic final : Node {
  Operand left, right;
  Value evaluate(Machine& machine, Frame frame) const override {
    const Value first = left(machine, frame);
    return calculate<Op, true>(machine, first, right(machine, frame), at);
  }
};

struct Signed final : Node {
  int sign;
  Operand operand;
  Value evaluate(Machine& machine, Frame frame) const override {
    const Value value = operand(machine, frame);
    if (value.is_integer()) return Value::of_whole(sign * value.whole());
    return Value::of_decimal(sign * number_for(machine.blame(at), value, "a sign"));
  }
};

struct Not final : TestNode<Not> {
  Operand operand;
  bool test(Machine& machine, Frame frame) const override { return !operand.test(machine, frame); }
};

template <bool IsAnd>
struct ShortCircuit final : Node {
  std::vector<Condition> leading;
  Condition last;

  Value evaluate(Machine& machine, Frame frame) const override {
    for (const Condition& operand : leading) {
      const Value value = operand.whole(machine, frame);
      if (truth_of(machine, value, operand.whole.node->at) != IsAnd) return value;
    }
    return last.whole(machine, frame);
  }
  bool test(Machine& machine, Frame frame) const override {
    for (const Condition& operand : leading) {
      if (operand.test(machine, frame) != IsAnd) return !IsAnd;
    }
    return last.test(machine, frame);
  }
};

}  // namespace

const Node& Builder::unary(const Unary& unary, Position at) {
  if (unary.op == UnaryOp::not_) {
    auto& node = add<Not>(at);
    node.operand = operand(*unary.operand);
    return node;
  }
  auto& node = add<Signed>(at);
  node.sign = unary.op == UnaryOp::minus ? -1 : 1;
  node.operand = operand(*unary.operand);
  return node;
}

const Node& Builder::binary(const Binary& binary, Position at) {
  return with_operator(binary.op, [&](auto op) -> const Node& {
    auto& node = add<Arithmetic<decltype(op)::value>>(at);
    node.left = operand(*binary.left);
    node.right = operand(*binary.right);
    return node;
  });
}

const Node& Builder::logical(const Logical& logical, Position at) {
  const auto fill = [&](auto& node) -> const Node& {
    for (const ExprPtr& each : logical.operands) node.leading.push_back(condition(*each));
    node.last = node.leading.back();
    node.leading.pop_back();
    return node;
  };
  return logical.is_and ? fill(add<ShortCircuit<true>>(at)) : fill(add<ShortCircuit<false>>(at));
}

}  // namespace killdice::language
