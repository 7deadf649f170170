// Calls of the file's own functions.
#include <algorithm>

#include "language/checks/arguments.hpp"
#include "language/interpreter/builder.hpp"

namespace killdice::language {
namespace {

constexpr int kStepsToMatch = 20;

struct Passed {
  int slot;
  Operand value;
};

[[noreturn]] void refuse_depth(Machine& machine) {
  machine.fault(
      "calls go more than {} deep here, so this may never end; make sure that the function "
      "stops calling itself, or write a loop",
      std::min(machine.depth, kMostCallDepth));
}

[[gnu::always_inline]] inline Value invoke(Machine& machine, Frame frame, const Routine& routine,
                                           std::span<const Passed> arguments, const Position& at,
                                           const Position* from) {
  Frame callee = machine.stack_top;
  const int size = routine.frame_size;
  if (machine.depth > kMostCallDepth || machine.height > kMostHeight ||
      size > machine.stack_end - callee) [[unlikely]] {
    refuse_depth(machine.blame(at));
  }
  machine.spend(routine.cost, at);
  machine.stack_top += size;
  for (int slot = 0; slot < size; ++slot) callee[slot] = Value::unset();
  for (const Passed& argument : arguments) callee[argument.slot] = argument.value(machine, frame);
  const std::vector<FunctionParameter>& parameters = routine.function->parameters;
  if (arguments.size() != parameters.size()) {
    for (std::size_t slot = 0; slot < parameters.size(); ++slot) {
      if (callee[slot].is_unset()) callee[slot] = machine.fixed[parameters[slot].default_global];
    }
  }

  machine.calls[++machine.depth] = {routine.function, callee, from};
  machine.height += routine.height;
  Value answer = Value::none();
  if (routine.body.run(machine, callee) == Flow::leave_function) {
    answer = machine.returned;
  } else if (routine.answer) {
    answer = routine.answer(machine, callee);
  }
  machine.height -= routine.height;
  --machine.depth;
  machine.stack_top = callee;
  return answer;
}

struct OwnCall : Node {
  const Routine* routine;
  std::vector<Passed> arguments;
  /// Null for the call of `play`, which is on no line.
  const Position* from = nullptr;

  Value evaluate(Machine& machine, Frame frame) const override {
    return invoke(machine, frame, *routine, arguments, at, from);
  }
};

/// As in Python, the top level calls whichever def a name has had so far.
struct CallOfRedefined final : OwnCall {
  const Call* call;
  int last_def;

  Value evaluate(Machine& machine, Frame frame) const override {
    if (!machine.in_top_level) return OwnCall::evaluate(machine, frame);
    const Routine& current = machine.script.routines[machine.defined[last_def]];
    machine.spend(kStepsToMatch * (1 + std::ssize(current.function->parameters)), at);
    const std::vector<int> slots = match_arguments(*call, at, *current.function);
    std::vector<Passed> matched = arguments;
    for (std::size_t i = 0; i < matched.size(); ++i) matched[i].slot = slots[i];
    return invoke(machine, frame, current, matched, at, from);
  }
};

}  // namespace

const Node& Builder::own_call(const Call& call, Position at) {
  const auto [last_def, defs] = defs_.at(call.name);
  OwnCall* node = nullptr;
  if (defs > 1 || in_replaced_function_) {
    auto& redefined = add<CallOfRedefined>(at);
    redefined.call = &call;
    redefined.last_def = last_def;
    node = &redefined;
  } else {
    node = &add<OwnCall>(at);
  }
  node->routine = &script_.routines[call.function];
  node->from = &node->at;
  for (const Argument& argument : call.arguments)
    node->arguments.push_back({argument.parameter, operand(*argument.value)});
  return *node;
}

const Node& Builder::call_of_play() {
  auto& node = add<OwnCall>(script_.program.functions[script_.program.play].at);
  node.routine = &script_.routines[script_.program.play];
  return node;
}

}  // namespace killdice::language
