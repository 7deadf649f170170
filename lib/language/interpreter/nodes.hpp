#pragma once

#include <array>
#include <vector>

#include "language/interpreter/machine.hpp"
#include "language/values/comparing.hpp"
#include "language/values/walk.hpp"

// The interpreter walks the syntax tree in the form of objects that evaluate themselves, about one
// for each expression and statement. Nothing is worked out ahead, so it stays a check on the
// compiler. It is quick because a value is one machine word, and a node reads a variable or a
// constant operand in place, with no call.
namespace killdice::language {

/// A function's local variables.
using Frame = Value*;

/// Whatever a Script owns.
struct Part {
  virtual ~Part() = default;
  Position at;
};

[[gnu::always_inline]] inline bool truth_of(Machine& machine, Value value, const Position& at) {
  if (value.is_integer()) return value.whole() != 0;
  return value.is(Type::list) ? value.list().size > 0 : is_true(machine.blame(at), value);
}

/// An expression.
struct Node : Part {
  virtual Value evaluate(Machine& machine, Frame frame) const = 0;
  virtual bool test(Machine& machine, Frame frame) const {
    return truth_of(machine, evaluate(machine, frame), at);
  }
  virtual Walk walk(Machine& machine, Frame frame) const {
    const Value items = evaluate(machine, frame);
    return walk_of(machine.blame(at), items);
  }
};

/// An expression whose value is True or False.
template <class Derived>
struct TestNode : Node {
  Value evaluate(Machine& machine, Frame frame) const final {
    return Value::of_flag(static_cast<const Derived*>(this)->Derived::test(machine, frame));
  }
};

/// An expression as its parent holds it. One that is absent has no node.
struct Operand {
  enum class Place : std::uint8_t { elsewhere, frame, fixed };

  const Node* node = nullptr;
  /// Where a variable or a constant is.
  Place place = Place::elsewhere;
  int slot = 0;
  /// For a field of that variable: the shape that the record most likely has, and its place there.
  const Shape* shape = nullptr;
  int field = 0;

  explicit operator bool() const { return node != nullptr; }

  /// For one that is not elsewhere: its value, or unset if only its node can tell.
  [[gnu::always_inline]] Value peek(const Machine& machine, Frame frame) const {
    const Value value = (place == Place::frame ? frame : machine.fixed.data())[slot];
    if (shape == nullptr) return value;
    return value.is(Type::record) && value.record().shape == shape ? value.record().data()[field]
                                                                   : Value::unset();
  }

  [[gnu::always_inline]] Value operator()(Machine& machine, Frame frame) const {
    if (place != Place::elsewhere) {
      const Value value = peek(machine, frame);
      if (!value.is_unset()) [[likely]]
        return value;
    }
    return node->evaluate(machine, frame);
  }

  [[gnu::always_inline]] bool test(Machine& machine, Frame frame) const {
    if (place != Place::elsewhere) {
      const Value value = peek(machine, frame);
      if (value.is_integer()) [[likely]]
        return value.whole() != 0;
    }
    return node->test(machine, frame);
  }

  [[gnu::always_inline]] Walk walk(Machine& machine, Frame frame) const {
    if (place != Place::elsewhere) {
      const Value value = peek(machine, frame);
      if (value.is(Type::list)) [[likely]]
        return {value.list(), node->at};
    }
    return node->walk(machine, frame);
  }
};

/// An expression that is only tested. A comparison of two operands that are read in place is made
/// in place too, for the usual types.
struct Condition {
  Operand whole;
  Operand left{};
  Operand right{};
  /// Whether it holds when the left is less, the same and more.
  std::array<bool, 3> holds{};

  [[gnu::always_inline]] bool test(Machine& machine, Frame frame) const {
    if (left) {
      const auto outcome = [&](auto a, auto b) {
        return holds[(a >= b ? 1 : 0) + (a > b ? 1 : 0)];
      };
      const Value a = left.peek(machine, frame);
      const Value b = right.peek(machine, frame);
      if (a.is_integer() && b.is_integer()) [[likely]]
        return outcome(a.whole(), b.whole());
      if (a.is_decimal() && b.is_decimal()) return outcome(a.decimal(), b.decimal());
      if (a.is_number() && b.is_number()) return outcome(a.number(), b.number());
      const bool by_identity =
          a.is(Type::word) ? b.is(Type::word) : a.is(Type::record) && b.is(Type::record);
      if (by_identity && holds[0] == holds[2]) return outcome(a.identity(), b.identity());
    }
    return whole.test(machine, frame);
  }
};

/// Conditions that must all hold, as with `and`.
struct Conditions {
  std::vector<Condition> all;

  [[gnu::always_inline]] bool test(Machine& machine, Frame frame) const {
    for (const Condition& condition : all) {
      if (!condition.test(machine, frame)) return false;
    }
    return true;
  }
};

/// Where a value is assigned.
struct Store : Part {
  virtual void assign(Machine& machine, Frame frame, Value value) const = 0;
};

/// A store as its parent holds it: a local variable's slot, or else a node.
struct Target {
  const Store* store = nullptr;
  int slot = 0;

  [[gnu::always_inline]] void assign(Machine& machine, Frame frame, Value value) const {
    if (store == nullptr) [[likely]] {
      frame[slot] = value;
    } else {
      store->assign(machine, frame, value);
    }
  }
};

enum class Flow : std::uint8_t { onward, next_round, leave_loop, leave_function };

/// A statement.
struct StatementNode : Part {
  virtual Flow run(Machine& machine, Frame frame) const = 0;
};

struct BlockNode {
  std::vector<const StatementNode*> steps;

  [[gnu::always_inline]] Flow run(Machine& machine, Frame frame) const {
    for (const StatementNode* step : steps) {
      const Flow flow = step->run(machine, frame);
      if (flow != Flow::onward) return flow;
    }
    return Flow::onward;
  }
};

}  // namespace killdice::language
