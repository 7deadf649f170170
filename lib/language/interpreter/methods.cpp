// The methods of lists, dicts and records.
#include <algorithm>

#include "language/advice.hpp"
#include "language/interpreter/library.hpp"
#include "language/values/arithmetic.hpp"
#include "language/values/dicts.hpp"
#include "language/values/lists.hpp"
#include "language/values/showing.hpp"

namespace killdice::language {
namespace {

/// Moving items along a list is much quicker than anything else that is done to them.
constexpr int kMovesInStep = 32;

[[noreturn]] void refuse_receiver(Given& given, const char* owner) {
  if (given.values[0].is(Type::die)) given.machine.fault(advice::kDieAsList);
  given.machine.fault(".{}() belongs to {}, and this is {}", given.call.name, owner,
                      describe(given.values[0]));
}

List& list_to_change(Given& given) {
  if (!given.values[0].is(Type::list)) refuse_receiver(given, "a list");
  given.machine.check_not_frozen(given.values[0].list().lasting, "list");
  return given.values[0].list();
}

const List& list_to_read(Given& given) {
  const Value items = given.values[0];
  if (items.is(Type::range)) return collect(given.machine, Walk(items.range()));
  if (!items.is_sequence()) refuse_receiver(given, "a list");
  return items.list();
}

Dict& dict_to_read(Given& given) {
  if (!given.values[0].is(Type::dict)) refuse_receiver(given, "a dict");
  return given.values[0].dict();
}

/// A place that may count from the end, and is held to the list.
int place_within(Given& given, const List& list, int parameter) {
  return bound_in(given.machine, list.size, given.place(parameter), 0, "a place in a list");
}

int place_of_item(Given& given, const List& list, int start, int stop) {
  for (int place = start; place < stop; ++place) {
    given.machine.spend(1);
    if (equal(given.machine, given.values[1], list.data[place])) return place;
  }
  given.machine.fault("{} is not in {}; test with 'in' first", brief(given.values[1]),
                      describe(given.values[0]));
}

Value take_out(Heap& heap, List& list, std::int64_t place) {
  heap.spend((list.size - place) / kMovesInStep);
  const Value item = list.data[place];
  std::copy(list.data + place + 1, list.data + list.size, list.data + place);
  --list.size;
  return item;
}

}  // namespace

Value append_item(Given& given) {
  push(given.machine, list_to_change(given), given.values[1]);
  return Value::none();
}

Value extend_list(Given& given) {
  List& list = list_to_change(given);
  if (given.has(1))
    given.items = Walk(collect(given.machine, walk_of(given.machine, given.values[1])), given.at);
  for (Value item = given.next(); !item.is_unset(); item = given.next())
    push(given.machine, list, item);
  return Value::none();
}

Value insert_item(Given& given) {
  List& list = list_to_change(given);
  const int place = place_within(given, list, 1);
  given.machine.spend((list.size - place) / kMovesInStep);
  push(given.machine, list, given.values[2]);
  std::copy_backward(list.data + place, list.data + list.size - 1, list.data + list.size);
  list.data[place] = given.values[2];
  return Value::none();
}

Value pop_item(Given& given) {
  List& list = list_to_change(given);
  if (list.size == 0)
    given.machine.fault("there is nothing to pop from an empty list; test that it has items first");
  return take_out(
      given.machine, list,
      given.has(1) ? place_in(given.machine, list.size, given.place(1)) : list.size - 1);
}

Value remove_item(Given& given) {
  List& list = list_to_change(given);
  take_out(given.machine, list, place_of_item(given, list, 0, list.size));
  return Value::none();
}

Value reverse_list(Given& given) {
  List& list = list_to_change(given);
  given.machine.spend(list.size);
  std::reverse(list.data, list.data + list.size);
  return Value::none();
}

Value sort_in_place(Given& given) {
  sort_list(given, list_to_change(given), given.values[2]);
  return Value::none();
}

Value index_of_item(Given& given) {
  const List& list = list_to_read(given);
  const int start = given.has(2) ? place_within(given, list, 2) : 0;
  return Value::of_whole(
      place_of_item(given, list, start, given.has(3) ? place_within(given, list, 3) : list.size));
}

Value copy_thing(Given& given) {
  Heap& heap = given.machine;
  const Value thing = given.values[0];
  if (thing.is(Type::list)) return Value::of(Type::list, &new_list(heap, thing.list().items()));
  if (thing.is(Type::dict)) return Value::of(Type::dict, &copy_of(heap, thing.dict()));
  if (!thing.is(Type::record)) refuse_receiver(given, "a list, a dict or a record");
  const std::span<const Value> fields = thing.record().fields();
  heap.spend(std::ssize(fields));
  Record& copy = new_record(heap, *thing.record().shape);
  std::copy(fields.begin(), fields.end(), copy.data());
  return Value::of(Type::record, &copy);
}

Value entry_or_default(Given& given) {
  const Value* value = find_entry(given.machine, dict_to_read(given), given.values[1]);
  return value != nullptr ? *value : given.has(2) ? given.values[2] : Value::none();
}

Value items_of_dict(Given& given) { return Value::of(Type::items, &dict_to_read(given)); }
Value keys_of_dict(Given& given) { return Value::of(Type::keys, &dict_to_read(given)); }
Value values_of_dict(Given& given) { return Value::of(Type::values, &dict_to_read(given)); }

}  // namespace killdice::language
