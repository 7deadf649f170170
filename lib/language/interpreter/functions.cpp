// What each built-in function is to the interpreter, and the code of those that need no node of
// their own.
#include <cmath>
#include <stdexcept>

#include "language/advice.hpp"
#include "language/interpreter/builder.hpp"
#include "language/interpreter/calculate.hpp"
#include "language/syntax/characters.hpp"
#include "language/values/dice.hpp"
#include "language/values/dicts.hpp"
#include "language/values/lists.hpp"
#include "language/values/showing.hpp"

namespace killdice::language {
namespace {

Value absolute(Given& given) {
  const Value number = given.values[0];
  if (number.is_integer()) return Value::of_whole(std::abs(number.whole()));
  return Value::of_decimal(std::abs(number_for(given.machine, number, "abs")));
}

Value square_root(Given& given) {
  const double number = number_for(given.machine, given.values[0], "sqrt");
  if (number < 0) given.machine.fault("{} is below 0, so it has no square root", number);
  return Value::of_decimal(std::sqrt(number));
}

Value rounded(Given& given) {
  Heap& heap = given.machine;
  if (given.has(1) && !given.values[1].is(Type::none)) {
    return round_to(heap, given.values[0],
                    whole_for(heap, given.values[1], "the number of decimal places"));
  }
  return to_whole(heap, std::nearbyint(number_for(heap, given.values[0], "round")));
}

Value rounded_up(Given& given) {
  return to_whole(given.machine, std::ceil(number_for(given.machine, given.values[0], "ceil")));
}

Value rounded_down(Given& given) {
  return to_whole(given.machine, std::floor(number_for(given.machine, given.values[0], "floor")));
}

Value truncated(Given& given) {
  return to_whole(given.machine,
                  given.has(0) ? std::trunc(number_for(given.machine, given.values[0], "int")) : 0);
}

Value make_flag(Given& given) {
  return Value::of_flag(given.has(0) && is_true(given.machine, given.values[0]));
}

Value quotient_and_remainder(Given& given) {
  const Value quotient =
      operate(given.machine, BinaryOp::floor_divide, given.values[0], given.values[1]);
  return pair_of(given.machine, quotient,
                 operate(given.machine, BinaryOp::modulo, given.values[0], given.values[1]));
}

template <bool Decisive>
Value any_or_all(Given& given) {
  for (Value item = given.next(); !item.is_unset(); item = given.next()) {
    if (truth_of(given.machine, item, given.at) == Decisive) return Value::of_flag(Decisive);
  }
  return Value::of_flag(!Decisive);
}

Value total(Given& given) {
  Value sum = given.has(1) ? given.values[1] : Value::of_whole(0);
  for (Value item = given.next(); !item.is_unset(); item = given.next()) {
    sum = calculate<BinaryOp::add>(given.machine, sum, item, given.at);
  }
  return sum;
}

template <bool Greatest>
Value extreme(Given& given) {
  Value best = given.next();
  if (best.is_unset()) {
    if (given.has(2)) return given.values[2];
    given.machine.fault("an empty list has no {} item; test for that first, or add default=0",
                        Greatest ? "greatest" : "least");
  }
  Value best_key = given.key_of(best);
  for (Value item = given.next(); !item.is_unset(); item = given.next()) {
    const Value key = given.key_of(item);
    if (Greatest ? comes_before(given.machine, best_key, key)
                 : comes_before(given.machine, key, best_key)) {
      best = item;
      best_key = key;
    }
  }
  return best;
}

Value first_item(Given& given) {
  const Value item = given.next();
  if (!item.is_unset()) return item;
  if (given.has(1)) return given.values[1];
  given.machine.fault("next found nothing; give it a second value for that case, such as None");
}

Value make_list(Given& given) {
  return Value::of(Type::list, &collect(given.machine, given.items));
}

Value sorted_copy(Given& given) {
  List& list = collect(given.machine, given.items);
  sort_list(given, list, given.values[2]);
  return Value::of(Type::list, &list);
}

/// A dict's own argument is not walked ahead, so that it can be told from a list.
Walk walk_first(Given& given) {
  return given.has(0) ? walk_of(given.machine, given.values[0]) : given.items;
}

Value make_die(Given& given) {
  if (given.values[0].is(Type::dict)) return die_of_weights(given.machine, given.values[0].dict());
  if (given.values[0].is_number())
    given.machine.fault("die takes a list of faces; for faces from 1 up, write d6 or d(sides)");
  return die_of_faces(given.machine, collect(given.machine, walk_first(given)));
}

Value make_bell(Given& given) { return bell_die(given.machine, given.values[0], given.values[1]); }

Value make_reroll(Given& given) {
  return rerolled_die(given.machine, given.values[0], given.values[1]);
}

Value make_explode(Given& given) {
  return exploding_die(given.machine, given.values[0],
                       given.has(1) ? given.values[1] : Value::none());
}

Value records_of_sheet(Given& given) { return given.machine.read_sheet(given.call.function); }

Value make_dict(Given& given) {
  Heap& heap = given.machine;
  if (given.values[0].is(Type::dict))
    return Value::of(Type::dict, &copy_of(heap, given.values[0].dict()));
  Dict& dict = new_dict(heap);
  given.items = walk_first(given);
  for (Value pair = given.next(); !pair.is_unset(); pair = given.next()) {
    if (!pair.is_sequence() || pair.list().size != 2) {
      heap.fault("dict takes pairs of a key and a value, and this is {}", describe(pair));
    }
    set_entry(heap, dict, pair.list().data[0], pair.list().data[1]);
  }
  return Value::of(Type::dict, &dict);
}

}  // namespace

std::int64_t length_of(Heap& heap, Value items) {
  if (items.is_sequence()) return items.list().size;
  if (items.is(Type::dict) || items.is_view()) return items.dict().keys.size;
  if (items.is(Type::range)) return items.range().size();
  if (items.is(Type::die)) heap.fault(advice::kDieAsList);
  if (!items.is(Type::word))
    heap.fault("len counts the items of a list or a dict, and this is {}", describe(items));
  heap.spend(std::ssize(items.word()));
  std::int64_t letters = 0;
  for (std::string_view left = items.word(); !left.empty(); ++letters)
    left.remove_prefix(first_character(left).bytes);
  return letters;
}

void sort_list(Given& given, List& list, Value reverse) {
  Machine& machine = given.machine;
  const bool descending = !reverse.is_unset() && truth_of(machine, reverse, given.at);
  const List* keys = &list;
  if (given.key.body) {
    List& found = new_list(machine, list.size);
    Walk items(list, given.at);
    for (Value item = items.next(); !item.is_unset(); item = items.next())
      push(machine, found, given.key_of(item));
    keys = &found;
  }
  sort_by(machine, list.items(), keys->items(), descending);
}

const Node& Builder::builtin_call(const Call& call, Position at) {
  switch (call.builtin) {
    case Builtin::abs:
      return library_call(call, at, absolute);
    case Builtin::all:
      return library_call(call, at, any_or_all<false>);
    case Builtin::any:
      return library_call(call, at, any_or_all<true>);
    case Builtin::bell:
      return library_call(call, at, make_bell);
    case Builtin::bool_:
      return library_call(call, at, make_flag);
    case Builtin::ceil:
      return library_call(call, at, rounded_up);
    case Builtin::dict:
      return library_call(call, at, make_dict);
    case Builtin::die:
      return library_call(call, at, make_die);
    case Builtin::divmod:
      return library_call(call, at, quotient_and_remainder);
    case Builtin::explode:
      return library_call(call, at, make_explode);
    case Builtin::floor:
      return library_call(call, at, rounded_down);
    case Builtin::int_:
      return library_call(call, at, truncated);
    case Builtin::list:
      return library_call(call, at, make_list);
    case Builtin::next:
      return library_call(call, at, first_item);
    case Builtin::reroll:
      return library_call(call, at, make_reroll);
    case Builtin::round:
      return library_call(call, at, rounded);
    case Builtin::rows:
    case Builtin::sheet:
      return library_call(call, at, records_of_sheet);
    case Builtin::sorted:
      return library_call(call, at, sorted_copy);
    case Builtin::sqrt:
      return library_call(call, at, square_root);
    case Builtin::sum:
      return library_call(call, at, total);
    case Builtin::append:
      return library_call(call, at, append_item);
    case Builtin::copy:
      return library_call(call, at, copy_thing);
    case Builtin::extend:
      return library_call(call, at, extend_list);
    case Builtin::get:
      return library_call(call, at, entry_or_default);
    case Builtin::index:
      return library_call(call, at, index_of_item);
    case Builtin::insert:
      return library_call(call, at, insert_item);
    case Builtin::items:
      return library_call(call, at, items_of_dict);
    case Builtin::keys:
      return library_call(call, at, keys_of_dict);
    case Builtin::pop:
      return library_call(call, at, pop_item);
    case Builtin::remove:
      return library_call(call, at, remove_item);
    case Builtin::reverse:
      return library_call(call, at, reverse_list);
    case Builtin::sort:
      return library_call(call, at, sort_in_place);
    case Builtin::values:
      return library_call(call, at, values_of_dict);

    // These are lazy, are called the most, or tell of themselves in a replay.
    case Builtin::at_least:
    case Builtin::at_most:
    case Builtin::count:
      return counting(call, at);
    case Builtin::chance:
    case Builtin::pool:
    case Builtin::roll:
    case Builtin::rolls:
      return throwing(call, at, true);
    case Builtin::pick:
    case Builtin::shuffled:
      return drawing(call, at);
    case Builtin::choose:
      return choice(call, at);
    case Builtin::tally:
    case Builtin::track:
      return logging(call, at);
    case Builtin::enumerate:
    case Builtin::reversed:
    case Builtin::zip:
      return lazy_call(call, at);
    case Builtin::d:
      return die_of_sides(call, at);
    case Builtin::len:
      return length(call, at);
    case Builtin::max:
      return extreme_call(call, at, extreme<true>);
    case Builtin::min:
      return extreme_call(call, at, extreme<false>);
    case Builtin::range:
      return range(call, at);
    case Builtin::record:
      return record(call, at);
    case Builtin::result:
      return result(call, at);

    case Builtin::none:
    case Builtin::army:
    case Builtin::include:
    case Builtin::param:
    case Builtin::print:
      break;
  }
  throw std::logic_error("a statement stands where a built-in function's value is needed");
}

}  // namespace killdice::language
