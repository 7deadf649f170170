// The nodes that call built-in functions: one for most, and their own for those that are lazy or
// are called the most.
#include "language/checks/walks.hpp"
#include "language/interpreter/builder.hpp"
#include "language/interpreter/library.hpp"
#include "language/sheets/calls.hpp"
#include "language/values/arithmetic.hpp"
#include "language/values/dice.hpp"
#include "language/values/dicts.hpp"
#include "language/values/lists.hpp"

namespace killdice::language {

struct WithArguments : Node {
  struct Named {
    int parameter;
    Operand value;
    bool is_walked;
  };

  const Call* call;
  std::vector<Named> arguments;
  KeyFunction key;
  /// The further arguments: the keywords of `dict` with their values, and the lists of `zip`.
  std::vector<std::pair<Value, Operand>> entries;
  std::vector<Operand> zipped;

  [[gnu::always_inline]] Given gather(Machine& machine, Frame frame) const {
    Given given{machine, frame, *call,
                key,     at,    {Value::unset(), Value::unset(), Value::unset(), Value::unset()}};
    for (const Named& argument : arguments) {
      if (argument.is_walked) {
        given.items = argument.value.walk(machine, frame);
      } else {
        given.values[argument.parameter] = argument.value(machine, frame);
      }
    }
    machine.blame(at);
    return given;
  }
};

namespace {

struct LibraryCall final : WithArguments {
  LibraryFunction function;

  Value evaluate(Machine& machine, Frame frame) const override {
    Given given = gather(machine, frame);
    const Value answer = function(given);
    for (const auto& entry : entries) {
      const Value value = entry.second(machine, frame);
      set_entry(machine.blame(at), answer.dict(), entry.first, value);
    }
    return answer;
  }
};

struct RangeCall final : WithArguments {
  Range range(Machine& machine, Frame frame) const {
    const Given given = gather(machine, frame);
    const auto part = [&](int parameter, int usual) {
      return given.has(parameter) ? whole_for(machine, given.values[parameter], "range") : usual;
    };
    const Range made{part(0, 0), part(1, 0), part(2, 1)};
    if (made.step == 0) machine.fault("a range cannot have a step of 0");
    return made;
  }
  Value evaluate(Machine& machine, Frame frame) const override {
    return Value::of(Type::range, machine.make<Range>(range(machine, frame)));
  }
  Walk walk(Machine& machine, Frame frame) const override { return Walk(range(machine, frame)); }
};

/// `enumerate`, `reversed` and `zip`, which the checks let nothing but a walk reach.
struct LazyCall final : WithArguments {
  Builtin builtin;

  Walk walk(Machine& machine, Frame frame) const override {
    const std::span<Walk> walks(machine.blame(at).room_for<Walk>(zipped.size()), zipped.size());
    for (std::size_t i = 0; i < zipped.size(); ++i)
      new (&walks[i]) Walk(zipped[i].walk(machine, frame));
    const Given given = gather(machine, frame);
    if (builtin == Builtin::zip)
      return walk_together(machine, walks, given.has(0) && is_true(machine, given.values[0]));
    if (builtin == Builtin::reversed) return walk_backwards(machine, given.values[0]);
    return walk_numbered(
        machine, given.items,
        given.has(1) ? whole_for(machine, given.values[1], "enumerate's start") : 0);
  }
  Value evaluate(Machine& machine, Frame frame) const override {
    return Value::of(Type::list, &collect(machine, walk(machine, frame)));
  }
};

struct Length final : Node {
  Operand argument;
  Value evaluate(Machine& machine, Frame frame) const override {
    const Value value = argument(machine, frame);
    if (value.is_sequence()) return Value::of_whole(value.list().size);
    return to_whole(machine, static_cast<double>(length_of(machine.blame(at), value)));
  }
};

struct NumberedDie final : Node {
  Operand argument;
  Value evaluate(Machine& machine, Frame frame) const override {
    const Value sides = argument(machine, frame);
    return numbered_die(machine.blame(at), sides);
  }
};

struct ExtremeOfTwo final : Node {
  bool greatest;
  Operand first, second;
  Value evaluate(Machine& machine, Frame frame) const override {
    const Value a = first(machine, frame);
    const Value b = second(machine, frame);
    machine.blame(at);
    return (greatest ? comes_before(machine, a, b) : comes_before(machine, b, a)) ? b : a;
  }
};

}  // namespace

void Builder::pass_arguments(const Call& call, WithArguments& node) {
  node.call = &call;
  if (reads_a_sheet(call)) return;  // those were read as the file was loaded
  for (const Argument& argument : call.arguments) {
    const Operand value = operand(*argument.value);
    if (const auto* lambda = argument.value->as<Lambda>()) {
      node.key = {lambda->parameter->as<Name>()->slot, value, cost_of(*lambda->body)};
    } else if (argument.parameter != kFurther) {
      node.arguments.push_back({argument.parameter, value, is_walked(call, argument)});
    } else if (argument.keyword.empty()) {
      node.zipped.push_back(value);
    } else {
      node.entries.emplace_back(
          Value::of(Type::word, &*script_.words.insert(argument.keyword).first), value);
    }
  }
}

const Node& Builder::library_call(const Call& call, Position at, LibraryFunction function) {
  auto& node = add<LibraryCall>(at);
  node.function = function;
  pass_arguments(call, node);
  return node;
}

const Node& Builder::lazy_call(const Call& call, Position at) {
  auto& node = add<LazyCall>(at);
  node.builtin = call.builtin;
  pass_arguments(call, node);
  return node;
}

const Node& Builder::range(const Call& call, Position at) {
  auto& node = add<RangeCall>(at);
  pass_arguments(call, node);
  return node;
}

const Node& Builder::length(const Call& call, Position at) {
  auto& node = add<Length>(at);
  node.argument = operand(*call.argument(0));
  return node;
}

const Node& Builder::die_of_sides(const Call& call, Position at) {
  auto& node = add<NumberedDie>(at);
  node.argument = operand(*call.argument(0));
  return node;
}

const Node& Builder::extreme_call(const Call& call, Position at, LibraryFunction of_any) {
  const auto* pair = call.argument(0)->as<Sequence>();
  if (call.arguments.size() > 1 || pair == nullptr || pair->items.size() != 2)
    return library_call(call, at, of_any);
  auto& node = add<ExtremeOfTwo>(at);
  node.greatest = call.builtin == Builtin::max;
  node.first = operand(*pair->items[0]);
  node.second = operand(*pair->items[1]);
  return node;
}

}  // namespace killdice::language
