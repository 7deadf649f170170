// Branches, loops and the ways out of them.
#include "language/interpreter/builder.hpp"
#include "language/syntax/overloaded.hpp"

namespace killdice::language {
namespace {

struct EvaluateStep final : StatementNode {
  const Node* value;
  Flow run(Machine& machine, Frame frame) const override {
    value->evaluate(machine, frame);
    return Flow::onward;
  }
};

struct IfStep final : StatementNode {
  std::vector<std::pair<Conditions, BlockNode>> branches;
  BlockNode otherwise;

  Flow run(Machine& machine, Frame frame) const override {
    for (const auto& [condition, body] : branches) {
      if (condition.test(machine, frame)) return body.run(machine, frame);
    }
    return otherwise.run(machine, frame);
  }
};

bool ends_loop(Flow flow) { return flow == Flow::leave_loop || flow == Flow::leave_function; }
Flow after_loop(Flow flow) { return flow == Flow::leave_function ? flow : Flow::onward; }

struct WhileStep final : StatementNode {
  Conditions condition;
  BlockNode body;
  int cost;

  Flow run(Machine& machine, Frame frame) const override {
    for (int rounds = 0; condition.test(machine, frame); ++rounds) {
      if (rounds == kMostWhileRounds) {
        machine.blame(at).fault(
            "this while has gone round 100,000 times, so this may never end; make "
            "sure that something in it changes what it tests");
      }
      machine.spend(cost, at);
      if (const Flow flow = body.run(machine, frame); ends_loop(flow)) return after_loop(flow);
    }
    return Flow::onward;
  }
};

struct ForStep final : StatementNode {
  Target target;
  Operand items;
  BlockNode body;
  int cost;

  Flow run(Machine& machine, Frame frame) const override {
    Walk walk = items.walk(machine, frame);
    for (Value item = walk.next(); !item.is_unset(); item = walk.next()) {
      machine.spend(cost, at);
      target.assign(machine, frame, item);
      if (const Flow flow = body.run(machine, frame); ends_loop(flow)) return after_loop(flow);
    }
    return Flow::onward;
  }
};

/// `break`, `continue` and `pass`.
struct Jump final : StatementNode {
  Flow flow;
  Flow run(Machine&, Frame) const override { return flow; }
};

struct ReturnStep final : StatementNode {
  Operand value;
  Flow run(Machine& machine, Frame frame) const override {
    machine.returned = value ? value(machine, frame) : Value::none();
    return Flow::leave_function;
  }
};

/// A `print` or a `pass` is charged nothing, so a great many of them must cost next to nothing.
struct Prints final : StatementNode {
  BlockNode prints;
  Flow run(Machine& machine, Frame frame) const override {
    const bool speaks =
        machine.story != nullptr && !machine.is_printing && !machine.story->is_full();
    return speaks ? prints.run(machine, frame) : Flow::onward;
  }
};

}  // namespace

BlockNode Builder::steps(std::span<const Statement> block) {
  BlockNode made;
  Prints* prints = nullptr;
  for (const Statement& statement : block) {
    if (statement.as<Pass>() != nullptr) continue;
    if (statement.as<Print>() == nullptr) {
      prints = nullptr;
    } else if (prints == nullptr) {
      prints = &add<Prints>(statement.at);
      made.steps.push_back(prints);
    }
    (prints != nullptr ? prints->prints : made).steps.push_back(&step(statement));
  }
  return made;
}

const StatementNode& Builder::step(const Statement& statement) {
  return is_observed_ ? observed(statement, unobserved(statement)) : unobserved(statement);
}

const StatementNode& Builder::unobserved(const Statement& statement) {
  const Position at = statement.at;
  const auto jump = [&](Flow flow) {
    auto& made = add<Jump>(at);
    made.flow = flow;
    return &made;
  };
  return *std::visit(
      Overloaded{
          [&](const Print& node) -> const StatementNode* {
            is_in_print_ = true;
            const StatementNode& made = print(*node.call->as<Call>(), at);
            is_in_print_ = false;
            return &made;
          },
          [&](const Assign& node) -> const StatementNode* { return &assignment(node, at); },
          [&](const Update& node) -> const StatementNode* { return &update(node, at); },
          [&](const Assert& node) -> const StatementNode* { return &assertion(node, at); },
          [&](const Define& node) -> const StatementNode* { return &definition(node, at); },
          [&](const Declare& node) -> const StatementNode* { return &declaration(node, at); },
          [&](const Break&) -> const StatementNode* { return jump(Flow::leave_loop); },
          [&](const Continue&) -> const StatementNode* { return jump(Flow::next_round); },
          [&](const Pass&) -> const StatementNode* { return jump(Flow::onward); },
          [&](const Evaluate& node) -> const StatementNode* {
            auto& made = add<EvaluateStep>(at);
            made.value = operand(*node.value).node;
            return &made;
          },
          [&](const Return& node) -> const StatementNode* {
            auto& made = add<ReturnStep>(at);
            made.value = optional(node.value.get());
            return &made;
          },
          [&](const If& node) -> const StatementNode* {
            auto& made = add<IfStep>(at);
            for (const If::Branch& branch : node.branches) {
              add_conditions(*branch.condition,
                             made.branches.emplace_back(Conditions{}, steps(branch.body)).first);
            }
            made.otherwise = steps(node.otherwise);
            return &made;
          },
          [&](const While& node) -> const StatementNode* {
            auto& made = add<WhileStep>(at);
            add_conditions(*node.condition, made.condition);
            made.body = steps(node.body);
            made.cost = cost_of(*node.condition) + cost_of(node.body);
            return &made;
          },
          [&](const For& node) -> const StatementNode* {
            auto& made = add<ForStep>(at);
            made.target = target(*node.target);
            made.items = operand(*node.items);
            made.body = steps(node.body);
            made.cost = cost_of(*node.target) + cost_of(node.body);
            return &made;
          },
      },
      statement.node);
}

}  // namespace killdice::language
