#pragma once

#include <array>

#include "language/interpreter/nodes.hpp"
#include "language/values/lists.hpp"

// What the built-in functions and methods do, once their arguments are worked out.
namespace killdice::language {

/// The lambda of a `key`.
struct KeyFunction {
  int slot = 0;
  Operand body{};
  int cost = 0;
};

struct Given {
  Machine& machine;
  Frame frame;
  const Call& call;
  const KeyFunction& key;
  const Position& at;
  /// By Argument::parameter. One that is left out, or is walked, is unset.
  std::array<Value, 4> values;
  /// For a function that walks an argument.
  Walk items{};

  bool has(int parameter) const { return !values[parameter].is_unset(); }
  Place place(int parameter) const {
    const Value given = values[parameter];
    const bool is_negative = given.is_number() && given.number() < 0;
    return {given, is_negative && has_minus_in_front(call.argument(parameter))};
  }
  /// The next of `items`, which costs a step.
  [[gnu::always_inline]] Value next() {
    const Value item = items.next();
    machine.blame(at).spend(1);
    return item;
  }
  Value key_of(Value item) const {
    if (!key.body) return item;
    machine.spend(key.cost, at);
    frame[key.slot] = item;
    const Value value = key.body(machine, frame);
    machine.blame(at);
    return value;
  }
};

using LibraryFunction = Value (*)(Given&);

// methods.cpp
Value append_item(Given& given);
Value copy_thing(Given& given);
Value extend_list(Given& given);
Value entry_or_default(Given& given);
Value index_of_item(Given& given);
Value insert_item(Given& given);
Value items_of_dict(Given& given);
Value keys_of_dict(Given& given);
Value pop_item(Given& given);
Value remove_item(Given& given);
Value reverse_list(Given& given);
Value sort_in_place(Given& given);
Value values_of_dict(Given& given);

/// Sorts by Given::key, and in reverse if that argument is true.
void sort_list(Given& given, List& list, Value reverse);
std::int64_t length_of(Heap& heap, Value items);

}  // namespace killdice::language
