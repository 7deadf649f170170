// Constants, variables, fields, items, and lists and dicts that are written out.
#include <algorithm>

#include "language/checks/spelling.hpp"
#include "language/interpreter/builder.hpp"
#include "language/syntax/overloaded.hpp"
#include "language/values/dice.hpp"
#include "language/values/dicts.hpp"
#include "language/values/lists.hpp"
#include "language/values/showing.hpp"

namespace killdice::language {
namespace {

constexpr int kFieldsInStep = 16;

struct Constant final : Node {
  Value value;
  Value evaluate(Machine&, Frame) const override { return value; }
};

struct Variable final : Node {
  const Name* name;
  Value evaluate(Machine& machine, Frame frame) const override {
    const Value value = name->scope == Scope::local ? frame[name->slot] : machine.fixed[name->slot];
    if (!value.is_unset()) return value;
    machine.blame(at).fault(
        "'{}' has no value yet; give it one before this line, whichever way the ifs above go",
        name->text);
  }
};

struct ReadField final : Node {
  Operand object;
  FieldKey key;
  Value evaluate(Machine& machine, Frame frame) const override {
    return key.in(machine, object(machine, frame), at);
  }
};

struct ReadItem final : Node {
  Operand object;
  PlaceOperand index;
  Value evaluate(Machine& machine, Frame frame) const override {
    const Value items = object(machine, frame);
    const Value place = index.value(machine, frame);
    if (items.is_sequence() && place.is_integer() && place.whole() >= 0 &&
        place.whole() < items.list().size) {
      return items.list().data[place.whole()];
    }
    return item_of(machine.blame(at), items, {place, index.has_minus});
  }
};

struct ReadSlice final : Node {
  Operand object, step;
  PlaceOperand start, stop;
  Value evaluate(Machine& machine, Frame frame) const override {
    const Value items = object(machine, frame);
    const Place first = start(machine, frame);
    const Place end = stop(machine, frame);
    const Value stride = step ? step(machine, frame) : Value::none();
    return slice_of(machine.blame(at), items, first, end, stride);
  }
};

struct Choose final : Node {
  Operand condition, then, otherwise;
  Value evaluate(Machine& machine, Frame frame) const override {
    return (condition.test(machine, frame) ? then : otherwise)(machine, frame);
  }
};

struct MakeSequence final : Node {
  Type type;
  std::vector<Operand> items;
  Value evaluate(Machine& machine, Frame frame) const override {
    List& list = new_list(machine.blame(at), static_cast<int>(items.size()));
    for (const Operand& item : items) {
      const Value value = item(machine, frame);
      list.data[list.size++] = value;
    }
    return Value::of(type, &list);
  }
};

struct MakeDict final : Node {
  std::vector<std::pair<Operand, Operand>> entries;
  Value evaluate(Machine& machine, Frame frame) const override {
    Dict& dict = new_dict(machine.blame(at));
    for (const auto& entry : entries) {
      const Value key = entry.first(machine, frame);
      const Value value = entry.second(machine, frame);
      set_entry(machine.blame(entry.first.node->at), dict, key, value);
    }
    return Value::of(Type::dict, &dict);
  }
};

}  // namespace

Value& FieldKey::search(Heap& heap, Value object) const {
  if (!object.is(Type::record)) {
    const char* fix = "";
    if (object.is(Type::none))
      fix = "; test it with 'is not None' first, or look for a function with no return";
    if (object.is(Type::list)) fix = "; pick one item first, as in units[0]";
    if (object.is(Type::dict)) fix = "; pick an entry with square brackets and quotes";
    heap.fault("only a record has a field such as '{}', and this is {}{}", name, describe(object),
               fix);
  }
  const Shape& its = *object.record().shape;
  const auto found =
      std::find(its.numbers.begin(), its.numbers.end(), number) - its.numbers.begin();
  if (found == std::ssize(its.numbers)) {
    heap.fault("this record has no field '{}', only {}; add it where the record is made", name,
               quoted_list(its.names, "and"));
  }
  heap.spend(found / kFieldsInStep);
  return object.record().data()[found];
}

bool is_read_in_place(const Expr& expr) {
  const auto* field = expr.as<Field>();
  return expr.as<Literal>() != nullptr ||
         (field != nullptr ? *field->object : expr).as<Name>() != nullptr;
}

Value Builder::literal(const Expr& expr) {
  const auto* written = expr.as<Literal>();
  if (written == nullptr) return Value::unset();
  return std::visit(Overloaded{
                        [](std::monostate) { return Value::none(); },
                        [](bool flag) { return Value::of_flag(flag); },
                        [](int number) { return Value::of_whole(number); },
                        [](double number) { return Value::of_decimal(number); },
                        [&](const std::string& word) {
                          if (!is_in_print_) script_.played_words.insert(word);
                          return Value::of(Type::word, &*script_.words.insert(word).first);
                        },
                    },
                    written->value);
}

Operand Builder::constant(Value value, Position at) {
  auto& node = add<Constant>(at);
  node.value = value;
  script_.constants.push_back(value);
  return {&node, Operand::Place::fixed,
          static_cast<int>(script_.program.globals.size() + script_.constants.size()) - 1};
}

Operand Builder::variable(const Name& name, Position at) {
  auto& node = add<Variable>(at);
  node.name = &name;
  return {&node, name.scope == Scope::local ? Operand::Place::frame : Operand::Place::fixed,
          name.slot};
}

Operand Builder::field(const Field& field, Position at) {
  auto& node = add<ReadField>(at);
  node.object = operand(*field.object);
  node.key = fields_.emplace(field.name, FieldKey{field.name}).first->second;
  if (field.object->as<Name>() == nullptr) return {&node};
  static const Shape no_records{};  // for a field that only a replaced function names
  return {&node, node.object.place, node.object.slot,
          node.key.shape != nullptr ? node.key.shape : &no_records, node.key.place};
}

Operand Builder::sequence(const Sequence& sequence, Position at) {
  check_length(script_.heap, std::ssize(sequence.items));
  const auto is_literal = [](const ExprPtr& item) { return item->as<Literal>() != nullptr; };
  if (sequence.is_tuple && std::all_of(sequence.items.begin(), sequence.items.end(), is_literal)) {
    List& tuple = new_list(script_.heap, static_cast<int>(sequence.items.size()));
    for (const ExprPtr& item : sequence.items) push(script_.heap, tuple, literal(*item));
    return constant(Value::of(Type::tuple, &tuple), at);
  }
  auto& node = add<MakeSequence>(at);
  node.type = sequence.is_tuple ? Type::tuple : Type::list;
  for (const ExprPtr& item : sequence.items) node.items.push_back(operand(*item));
  return {&node};
}

Operand Builder::operand(const Expr& expr) {
  return is_observed_ ? observed(expr, unobserved(expr)) : unobserved(expr);
}

Operand Builder::unobserved(const Expr& expr) {
  const Position at = expr.at;
  script_.heap.at = &expr.at;
  if (const Value die = written_die(script_.heap, expr); !die.is_unset()) return constant(die, at);
  if (const Node* node = formula(expr)) return {node};
  return std::visit(
      Overloaded{
          [&](const Name& name) { return variable(name, at); },
          [&](const Field& node) { return field(node, at); },
          [&](const Sequence& node) { return sequence(node, at); },
          [&](const Unary& node) { return Operand{&unary(node, at)}; },
          [&](const Binary& node) { return Operand{&binary(node, at)}; },
          [&](const Logical& node) { return Operand{&logical(node, at)}; },
          [&](const Compare& node) { return Operand{&comparison(node, at)}; },
          [&](const Comprehension& node) { return Operand{&comprehension(node, at)}; },
          [&](const Text& node) { return Operand{&text(node, at)}; },
          [&](const Lambda& node) { return operand(*node.body); },
          [&](const Call& call) {
            return Operand{call.builtin == Builtin::none ? &own_call(call, at)
                                                         : &builtin_call(call, at)};
          },
          [&](const Conditional& choice) {
            auto& node = add<Choose>(at);
            node.condition = operand(*choice.condition);
            node.then = operand(*choice.then);
            node.otherwise = operand(*choice.otherwise);
            return Operand{&node};
          },
          [&](const Index& index) {
            auto& node = add<ReadItem>(at);
            node.object = operand(*index.object);
            node.index = place(index.index.get());
            return Operand{&node};
          },
          [&](const Slice& slice) {
            auto& node = add<ReadSlice>(at);
            node.object = operand(*slice.object);
            node.start = place(slice.start.get());
            node.stop = place(slice.stop.get());
            node.step = optional(slice.step.get());
            return Operand{&node};
          },
          [&](const DictLiteral& dict) {
            auto& node = add<MakeDict>(at);
            for (std::size_t i = 0; i < dict.keys.size(); ++i) {
              node.entries.emplace_back(operand(*dict.keys[i]), operand(*dict.values[i]));
            }
            return Operand{&node};
          },
          [&](const auto&) { return constant(literal(expr), at); },
      },
      expr.node);
}

}  // namespace killdice::language
