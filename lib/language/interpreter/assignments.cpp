// `=`, `+=` and its like, and the top level's `def`, `param` and `army`.
#include "language/interpreter/builder.hpp"
#include "language/interpreter/calculate.hpp"
#include "language/values/lists.hpp"
#include "language/values/showing.hpp"
#include "model/wording.hpp"

namespace killdice::language {
namespace {

struct GlobalStore final : Store {
  int slot;
  void assign(Machine& machine, Frame, Value value) const override { machine.fixed[slot] = value; }
};

struct FieldStore final : Store {
  Operand object;
  FieldKey key;

  [[gnu::always_inline]] Value& place(Machine& machine, Value record) const {
    Value& field = key.in(machine, record, at);
    machine.blame(at).check_not_frozen(record.record().lasting, "record");
    return field;
  }
  void assign(Machine& machine, Frame frame, Value value) const override {
    place(machine, object(machine, frame)) = value;
  }
};

struct ItemStore final : Store {
  Operand object;
  PlaceOperand index;
  void assign(Machine& machine, Frame frame, Value value) const override {
    const Value items = object(machine, frame);
    const Place place = index(machine, frame);
    set_item(machine.blame(at), items, place, value);
  }
};

struct Unpacking final : Store {
  std::vector<Target> targets;

  void assign(Machine& machine, Frame frame, Value value) const override {
    machine.blame(at);
    if (value.is_number() || value.is(Type::none) || value.is(Type::record)) {
      machine.fault("{} on the left need as many values, and this is only {}", names(),
                    describe(value));
    }
    // A list is copied first, since assigning may change it.
    const List& items =
        value.is(Type::tuple) ? value.list() : collect(machine, walk_of(machine, value));
    if (items.size != std::ssize(targets)) {
      machine.fault("{} on the left need as many values, and {} has {}", names(), brief(value),
                    items.size);
    }
    for (int i = 0; i < items.size; ++i) targets[i].assign(machine, frame, items.data[i]);
  }
  std::string names() const { return "the " + model::count_of(std::ssize(targets), "name"); }
};

struct AssignOne final : StatementNode {
  Target target;
  Operand value;
  Flow run(Machine& machine, Frame frame) const override {
    target.assign(machine, frame, value(machine, frame));
    return Flow::onward;
  }
};

struct AssignSeveral final : StatementNode {
  std::vector<Target> targets;
  Operand value;
  Flow run(Machine& machine, Frame frame) const override {
    const Value given = value(machine, frame);
    for (const Target& target : targets) target.assign(machine, frame, given);
    return Flow::onward;
  }
};

/// `+=` and `*=` on a list change the list itself.
Value update_list(Machine& machine, Frame frame, BinaryOp op, Value current, const Operand& value,
                  bool is_lazy, const Position& at) {
  const Value given = is_lazy ? Value::none() : value(machine, frame);
  Walk more = is_lazy ? value.walk(machine, frame) : Walk();
  machine.blame(at);
  if (given.is_number() && op == BinaryOp::add) {
    machine.fault("+= joins two lists; add one item with .append({0}) or += [{0}]", brief(given));
  }
  // What `print` does must leave no trace.
  List& list = machine.is_printing ? new_list(machine, current.list().items()) : current.list();
  machine.check_not_frozen(list.lasting, "list");
  if (op == BinaryOp::multiply) {
    list = operate(machine, op, current, given).list();
    return Value::of(Type::list, &list);
  }
  if (!is_lazy)
    more = given.identity() == current.identity() ? Walk(new_list(machine, list.items()), at)
                                                  : walk_of(machine, given);
  for (Value item = more.next(); !item.is_unset(); item = more.next()) {
    machine.blame(at).spend(1);
    push(machine, list, item);
  }
  return Value::of(Type::list, &list);
}

template <BinaryOp Op>
struct UpdateStep final : StatementNode {
  /// Of a variable.
  Operand current;
  Target target;
  /// Or else one of these.
  const FieldStore* field = nullptr;
  const ItemStore* item = nullptr;
  Operand value;
  bool is_lazy;

  Flow run(Machine& machine, Frame frame) const override {
    if (field != nullptr) {
      const Value record = field->object(machine, frame);
      const Value made = updated(machine, frame, field->key.in(machine, record, field->at));
      field->place(machine, record) = made;
    } else if (item != nullptr) {
      const Value items = item->object(machine, frame);
      const Place place = item->index(machine, frame);
      const Value made = updated(machine, frame, item_of(machine.blame(item->at), items, place));
      set_item(machine.blame(item->at), items, place, made);
    } else {
      target.assign(machine, frame, updated(machine, frame, current(machine, frame)));
    }
    return Flow::onward;
  }

  [[gnu::always_inline]] Value updated(Machine& machine, Frame frame, Value before) const {
    if ((Op == BinaryOp::add || Op == BinaryOp::multiply) && before.is(Type::list)) [[unlikely]] {
      return update_list(machine, frame, Op, before, value, is_lazy, at);
    }
    return calculate<Op>(machine, before, value(machine, frame), at);
  }
};

struct DefineStep final : StatementNode {
  int function;
  int last_def;
  std::vector<std::pair<int, Operand>> defaults;

  Flow run(Machine& machine, Frame frame) const override {
    for (const auto& [global, value] : defaults) machine.fixed[global] = value(machine, frame);
    machine.defined[last_def] = function;
    return Flow::onward;
  }
};

struct DeclareStep final : StatementNode {
  const Declare* declare;
  std::vector<std::pair<int, Operand>> arguments;
  KeyFunction key;

  Flow run(Machine& machine, Frame frame) const override {
    ParamArguments given;
    given.values.fill(Value::unset());
    for (const auto& [parameter, value] : arguments)
      given.values[parameter] = value(machine, frame);
    if (key.body) {
      given.key = [&](Value item) {
        frame[key.slot] = item;
        return key.body(machine, frame);
      };
    }
    machine.fixed[declare->target->as<Name>()->slot] = machine.blame(at).declare(*declare, given);
    return Flow::onward;
  }
};

}  // namespace

Target Builder::target(const Expr& target) {
  if (const auto* name = target.as<Name>()) {
    if (name->scope == Scope::local) return {nullptr, name->slot};
    auto& store = add<GlobalStore>(target.at);
    store.slot = name->slot;
    return {&store};
  }
  if (const auto* field = target.as<Field>()) {
    auto& store = add<FieldStore>(target.at);
    store.object = operand(*field->object);
    store.key = fields_.emplace(field->name, FieldKey{field->name}).first->second;
    return {&store};
  }
  if (const auto* index = target.as<Index>()) {
    auto& store = add<ItemStore>(target.at);
    store.object = operand(*index->object);
    store.index = place(index->index.get());
    return {&store};
  }
  auto& store = add<Unpacking>(target.at);
  for (const ExprPtr& item : target.as<Sequence>()->items)
    store.targets.push_back(this->target(*item));
  return {&store};
}

const StatementNode& Builder::assignment(const Assign& assign, Position at) {
  if (assign.targets.size() == 1) {
    auto& made = add<AssignOne>(at);
    made.target = target(*assign.targets[0]);
    made.value = operand(*assign.value);
    return made;
  }
  auto& made = add<AssignSeveral>(at);
  for (const ExprPtr& each : assign.targets) made.targets.push_back(target(*each));
  made.value = operand(*assign.value);
  return made;
}

const StatementNode& Builder::update(const Update& update, Position at) {
  return with_operator(update.op, [&](auto op) -> const StatementNode& {
    auto& made = add<UpdateStep<decltype(op)::value>>(at);
    made.target = target(*update.target);
    made.field = dynamic_cast<const FieldStore*>(made.target.store);
    made.item = dynamic_cast<const ItemStore*>(made.target.store);
    if (update.target->as<Name>() != nullptr) made.current = operand(*update.target);
    made.value = operand(*update.value);
    made.is_lazy = is_lazy(*update.value);
    return made;
  });
}

const StatementNode& Builder::definition(const Define& define, Position at) {
  const Function& function = script_.program.functions[define.function];
  auto& made = add<DefineStep>(at);
  made.function = define.function;
  made.last_def = defs_.at(function.name).first;
  for (const FunctionParameter& parameter : function.parameters) {
    if (parameter.default_value)
      made.defaults.emplace_back(parameter.default_global, operand(*parameter.default_value));
  }
  return made;
}

const StatementNode& Builder::declaration(const Declare& declare, Position at) {
  auto& made = add<DeclareStep>(at);
  made.declare = &declare;
  for (const Argument& argument : declare.call->as<Call>()->arguments) {
    if (const auto* lambda = argument.value->as<Lambda>()) {
      made.key = {lambda->parameter->as<Name>()->slot, operand(*argument.value)};
    } else {
      made.arguments.emplace_back(argument.parameter, operand(*argument.value));
    }
  }
  return made;
}

}  // namespace killdice::language
