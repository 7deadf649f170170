// The top level's values, as lasting objects. What is inside one is brought in when it is first
// read, so a large table costs nothing until it is used, and a cycle does no harm.
#include <algorithm>

#include "language/compiler/evaluator/heap.hpp"

namespace killdice::language::compiler {
namespace {

constexpr int kRangeCells = 3;

Kind kind_of(Type type) {
  switch (type) {
    case Type::list:
      return Kind::list;
    case Type::tuple:
      return Kind::tuple;
    case Type::dict:
      return Kind::dict;
    case Type::record:
      return Kind::record;
    case Type::range:
      return Kind::range;
    case Type::keys:
      return Kind::keys;
    case Type::values:
      return Kind::values;
    case Type::items:
      return Kind::items;
    default:
      return Kind::result;
  }
}

int cells_for(Value value) {
  if (value.is(Type::record)) return static_cast<int>(value.record().fields().size());
  if (value.is(Type::result)) return value.list().size;
  return value.is(Type::range) ? kRangeCells : 1;
}

}  // namespace

AbstractValue Heap::import(Value value) {
  switch (value.type()) {
    case Type::whole:
      return AbstractValue::whole(graph_.constant(value.whole()));
    case Type::flag:
      return AbstractValue::flag(graph_.constant(value.whole()));
    case Type::decimal:
      return AbstractValue::decimal(graph_.constant(value.decimal()));
    case Type::none:
      return {kNone};
    case Type::unset:
      return {kUnset};
    case Type::word:
      return {word(value.word())};
    case Type::die:
      if (value.die().count > 0) return {import_die(value.die())};
      break;
    default:
      break;
  }
  if (const auto found = imported_.find(value.identity()); found != imported_.end()) {
    return {found->second};
  }
  if (value.is(Type::die)) return {imported_[value.identity()] = import_die(value.die())};
  int layout = value.is(Type::record) ? layout_of(value.record().shape->names) : kNoId;
  if (value.is(Type::dict) && value.dict().has_keywords) layout = kHasKeywords;
  Object& object = objects_[make_object(kind_of(value.type()), layout, cells_for(value))];
  object.lasting = true;
  object.unread = value;
  return {imported_[value.identity()] = object.atom};
}

Atom Heap::import_die(const Die& die) {
  const std::tuple size(die.count, die.sides, die.lowest);
  if (die.count > 0 && plain_dice_.count(size) > 0) return plain_dice_[size];
  Faces faces = {.chances = chances_of(die), .lowest = die.count};
  std::reverse(faces.chances.begin(), faces.chances.end());
  if (die.count == 0 || die.has_digits()) {
    for (int face = 0; face < die.faces(); ++face) {
      if (die.has_digits() && faces.chances[face] == 0) continue;
      faces.shown.push_back(import(die.face(die.faces() - 1 - face)));
    }
    if (die.has_digits()) std::erase(faces.chances, 0.0);
  }
  const Atom made = make_die(std::move(faces));
  if (die.count > 0) plain_dice_[size] = made;
  return made;
}

void Heap::read_in(Object& object) {
  const Value value = std::exchange(object.unread, std::nullopt).value_or(Value::none());
  std::vector<AbstractValue> values;
  if (object.kind == Kind::record || object.kind == Kind::result) {
    const bool is_record = object.kind == Kind::record;
    for (const Value field : is_record ? value.record().fields() : value.list().items()) {
      values.push_back(import(field));
    }
  } else if (object.kind == Kind::range) {
    const Range& range = value.range();
    const double length = std::min(static_cast<double>(range.size()), ir::kBeyondWhole);
    for (const double number : {1.0 * range.start, 1.0 * range.step, length}) {
      values.push_back(AbstractValue::whole(graph_.constant(number)));
    }
  } else if (object.kind == Kind::dict || kSequences.has(object.kind)) {
    const bool is_dict = object.kind == Kind::dict;
    const List& items = is_dict ? value.dict().values : value.list();
    std::vector<Slot> slots;
    slots.reserve(items.size);
    for (int i = 0; i < items.size; ++i) {
      slots.push_back({Graph::kTrue, import(items.data[i]),
                       is_dict ? import(value.dict().keys.data[i]) : AbstractValue()});
    }
    values.push_back(store(std::move(slots)));
  } else {
    values.push_back(import(Value::of(Type::dict, &value.dict())));
  }
  for (int field = 0; field < object.cells; ++field) fix(object.first_cell + field, values[field]);
}

}  // namespace killdice::language::compiler
