// `record(…)` and `result(…)`.
#include <cmath>

#include "language/advice.hpp"
#include "language/interpreter/builder.hpp"
#include "language/values/lists.hpp"
#include "language/values/showing.hpp"

namespace killdice::language {
namespace {

struct MakeRecord final : Node {
  const Shape* shape;
  std::vector<Operand> fields;

  Value evaluate(Machine& machine, Frame frame) const override {
    Record& record = new_record(machine.blame(at), *shape);
    Value* next = record.data();
    for (const Operand& field : fields) *next++ = field(machine, frame);
    return Value::of(Type::record, &record);
  }
};

void check_number(Machine& machine, const Argument& argument, Value value) {
  const std::string& name = argument.keyword;
  if (value.is(Type::word)) machine.fault(advice::kWordAsResult);
  if (value.is(Type::die)) machine.fault(advice::kDieAsNumber);
  if (value.is_sequence()) machine.fault(advice::kListAsResult);
  if (!value.is_number()) {
    machine.fault("a result is a whole number, or True or False, and {} is {}", name,
                  describe(value));
  }
  const double number = value.number();
  if (number != std::floor(number)) {
    machine.fault(
        "a result is a whole number, and {} is {}; write round(...), or round(100 * ...) "
        "to keep hundredths",
        name, number);
  }
  if (std::abs(number) > kLargestResult) {
    machine.fault(
        "a result is from -1,000,000 to 1,000,000, and {} is {}; count it in larger units", name,
        number);
  }
  if (!machine.yes_no.empty() && machine.yes_no[argument.parameter] && number != 0 && number != 1) {
    machine.fault(
        "{0} is True or False at the default parameters, so it is counted as yes or no, but "
        "here it is {1}; to count it as a number write {0}=int(...)",
        name, number);
  }
}

void check_ending(Machine& machine, Value value) {
  const Value endings = machine.fixed[machine.script.program.endings_global];
  if (!endings.is_sequence())
    machine.fault("endings needs to be a list of words by now; move it up");
  if (value.is(Type::word) && contains(machine, endings, value)) return;
  machine.fault(
      "the ending is {}, which is not among the endings, {}; add it there or spell it the same",
      brief(value), brief(endings));
}

struct MakeResult final : Node {
  struct Item {
    const Argument* argument;
    Operand value;
  };
  std::vector<Item> items;

  Value evaluate(Machine& machine, Frame frame) const override {
    List& values = new_list(machine.blame(at), static_cast<int>(items.size()));
    values.size = values.capacity;
    for (const Item& item : items)
      values.data[item.argument->parameter] = item.value(machine, frame);
    for (const Item& item : items) {
      const int place = item.argument->parameter;
      const Value value = values.data[place];
      if (place == machine.script.program.ending) {
        check_ending(machine.blame(item.argument->at), value);
      } else if (!value.is_integer() || (value.whole() != 0 && value.whole() != 1)) {
        check_number(machine.blame(item.argument->at), *item.argument, value);
      }
    }
    return Value::of(Type::result, &values);
  }
};

/// A `result` whose keywords were never matched, since no trial reaches it.
struct StrayResult final : Node {
  Value evaluate(Machine& machine, Frame) const override {
    machine.blame(at).fault("a result is for play to return, and cannot be made here");
  }
};

}  // namespace

const Node& Builder::record(const Call& call, Position at) {
  auto& node = add<MakeRecord>(at);
  std::vector<std::string> names;
  for (const Argument& argument : call.arguments) {
    names.push_back(argument.keyword);
    node.fields.push_back(operand(*argument.value));
  }
  node.shape = &script_.shapes.at(names);
  return node;
}

const Node& Builder::result(const Call& call, Position at) {
  if (call.arguments.empty() || call.arguments[0].parameter == kFurther)
    return add<StrayResult>(at);
  auto& node = add<MakeResult>(at);
  for (const Argument& argument : call.arguments)
    node.items.push_back({&argument, operand(*argument.value)});
  return node;
}

}  // namespace killdice::language
