#pragma once

#include <vector>

#include "language/interpreter/machine.hpp"
#include "language/values/comparing.hpp"
#include "language/values/walk.hpp"

// The interpreter walks the syntax tree in the form of objects that evaluate themselves, one for
// each expression and statement. Nothing is worked out ahead, so it stays a check on the compiler.
// It is quick because a value is one machine word, and a node reads a variable or a constant
// operand in place, with no call.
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
  enum class Place : std::uint8_t { elsewhere, frame, fixed, field };

  const Node* node = nullptr;
  Place place = Place::elsewhere;
  int slot = 0;
  /// For a field of a local variable: the shape that the record most likely has, and its place
  /// there.
  int field = 0;
  const Shape* shape = nullptr;

  explicit operator bool() const { return node != nullptr; }

  [[gnu::always_inline]] Value operator()(Machine& machine, Frame frame) const {
    if (place == Place::frame) {
      if (!frame[slot].is_unset()) [[likely]]
        return frame[slot];
    } else if (place == Place::fixed) {
      if (!machine.fixed[slot].is_unset()) [[likely]]
        return machine.fixed[slot];
    } else if (place == Place::field) {
      const Value object = frame[slot];
      if (object.is(Type::record) && object.record().shape == shape) [[likely]]
        return object.record().data()[field];
    }
    return node->evaluate(machine, frame);
  }

  [[gnu::always_inline]] bool test(Machine& machine, Frame frame) const {
    if (place == Place::elsewhere) return node->test(machine, frame);
    return truth_of(machine, (*this)(machine, frame), node->at);
  }

  [[gnu::always_inline]] Walk walk(Machine& machine, Frame frame) const {
    if (place == Place::frame && frame[slot].is(Type::list)) return {frame[slot].list(), node->at};
    return node->walk(machine, frame);
  }
};

/// An expression that is only tested. The commonest, a variable or a field against a number that is
/// written out, is a check in place that the value lies in an interval, which may wrap round.
struct Condition {
  Operand whole;
  Operand compared{};
  std::uint32_t least = 0;
  std::uint32_t span = 0;

  [[gnu::always_inline]] bool test(Machine& machine, Frame frame) const {
    if (compared) {
      const Value value = compared(machine, frame);
      if (value.is_integer()) [[likely]]
        return static_cast<std::uint32_t>(value.whole()) - least <= span;
    }
    return whole.test(machine, frame);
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
struct Step : Part {
  virtual Flow run(Machine& machine, Frame frame) const = 0;
};

struct Steps {
  std::vector<const Step*> steps;

  [[gnu::always_inline]] Flow run(Machine& machine, Frame frame) const {
    for (const Step* step : steps) {
      const Flow flow = step->run(machine, frame);
      if (flow != Flow::onward) return flow;
    }
    return Flow::onward;
  }
};

}  // namespace killdice::language
