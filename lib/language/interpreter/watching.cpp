// `tally` and `track`, and the nodes that tell an observer of the rest.
#include <utility>

#include "language/interpreter/builder.hpp"
#include "language/interpreter/observer.hpp"
#include "language/watching/trial_log.hpp"

namespace killdice::language {
namespace {

struct Logging : Node {
  int cost = 1;

  virtual void write(Machine& machine, Frame frame) const = 0;

  Value evaluate(Machine& machine, Frame frame) const final {
    if (machine.log == nullptr || machine.is_printing) return Value::none();
    std::swap(machine.steps_left, machine.printing_steps_left);
    machine.is_printing = true;
    machine.spend(cost, at);
    write(machine, frame);
    machine.is_printing = false;
    std::swap(machine.steps_left, machine.printing_steps_left);
    return Value::none();
  }
};

struct TallyCall final : Logging {
  int name;
  Operand amount, by;

  void write(Machine& machine, Frame frame) const override {
    const Value more = amount ? amount(machine, frame) : Value::of_whole(1);
    const Value whose = by ? by(machine, frame) : Value::none();
    machine.log->tally(machine.blame(at), name, more, whose);
  }
};

struct TrackCall final : Logging {
  Operand step;
  std::vector<std::pair<int, Operand>> values;

  void write(Machine& machine, Frame frame) const override {
    const Value when = step(machine, frame);
    for (const auto& [name, given] : values) {
      const Value value = given(machine, frame);
      machine.log->track(machine.blame(at), name, when, value);
    }
  }
};

struct ObservedExpr final : Node {
  const Expr* expr;
  Operand inner;

  Value evaluate(Machine& machine, Frame frame) const override {
    const Value value = inner(machine, frame);
    machine.observer->evaluated(machine, *expr, value);
    return value;
  }
  bool test(Machine& machine, Frame frame) const override {
    const bool holds = inner.test(machine, frame);
    machine.observer->evaluated(machine, *expr, Value::of_flag(holds));
    return holds;
  }
  Walk walk(Machine& machine, Frame frame) const override {
    const Walk items = inner.walk(machine, frame);
    machine.observer->evaluated(machine, *expr, Value::unset());
    return items;
  }
};

struct ObservedStep final : StatementNode {
  const Statement* statement;
  const StatementNode* inner;

  Flow run(Machine& machine, Frame frame) const override {
    machine.observer->began(machine, *statement);
    const Flow flow = inner->run(machine, frame);
    machine.observer->ended(machine, *statement);
    return flow;
  }
};

struct ObservedBody final : StatementNode {
  const Function* function;
  BlockNode inner;

  Flow run(Machine& machine, Frame frame) const override {
    machine.observer->entered(machine, *function);
    const Flow flow = inner.run(machine, frame);
    machine.observer->left(machine,
                           flow == Flow::leave_function ? machine.returned : Value::none());
    return flow;
  }
};

}  // namespace

const Node& Builder::logging(const Call& call, Position at) {
  int cost = 1;
  for (const Argument& argument : call.arguments) cost += cost_of(*argument.value);
  if (call.builtin == Builtin::tally) {
    auto& node = add<TallyCall>(at);
    node.cost = cost;
    node.name = call.function;
    node.amount = optional(call.argument(1));
    node.by = optional(call.argument(2));
    return node;
  }
  auto& node = add<TrackCall>(at);
  node.cost = cost;
  node.step = operand(*call.argument(0));
  for (const Argument& argument : call.arguments) {
    if (argument.parameter == kFurther)
      node.values.emplace_back(place_in_timeline(script_.program, argument),
                               operand(*argument.value));
  }
  return node;
}

Operand Builder::observed(const Expr& expr, const Operand& inner) {
  auto& node = add<ObservedExpr>(inner.node->at);
  node.expr = &expr;
  node.inner = inner;
  return {&node};
}

const StatementNode& Builder::observed(const Statement& statement, const StatementNode& inner) {
  auto& step = add<ObservedStep>(inner.at);
  step.statement = &statement;
  step.inner = &inner;
  return step;
}

BlockNode Builder::observed(const Function& function, BlockNode inner) {
  auto& step = add<ObservedBody>(function.at);
  step.function = &function;
  step.inner = std::move(inner);
  return {{&step}};
}

}  // namespace killdice::language
