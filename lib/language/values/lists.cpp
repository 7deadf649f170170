#include "language/values/lists.hpp"

#include <algorithm>
#include <bit>
#include <vector>

#include "language/advice.hpp"
#include "language/values/arithmetic.hpp"
#include "language/values/comparing.hpp"
#include "language/values/dicts.hpp"
#include "language/values/showing.hpp"
#include "model/wording.hpp"

namespace killdice::language {
namespace {

constexpr int kLeastCapacity = 8;
/// Up to here an insertion sort is the quicker, and needs no memory.
constexpr std::size_t kFewToSort = 16;

[[noreturn]] void refuse_index(Heap& heap, Value object) {
  if (object.is(Type::die)) heap.fault(advice::kDieAsList);
  if (object.is(Type::word)) heap.fault(advice::kWordsBuilt);
  const char* fix = "";
  if (object.is(Type::record)) fix = "; pick a field with a dot, as in unit.men";
  if (object.is_view()) fix = "; put list(...) around them";
  heap.fault("square brackets pick from a list or a dict, and this is {}{}", describe(object), fix);
}

[[noreturn]] void refuse_wrapping(Heap& heap, std::int64_t place) {
  heap.fault("this place is {}, {}", place, advice::kWrapsRound);
}

/// The places that a slice takes from so many items.
Range places_of_slice(Heap& heap, int size, Place start, Place stop, Value step) {
  const int stride = step.is(Type::none) ? 1 : whole_for(heap, step, "a slice");
  if (stride == 0) heap.fault("a slice cannot have a step of 0");
  const int first = stride > 0 ? 0 : -1;
  const int last = stride > 0 ? size : size - 1;
  const auto bound = [&](Place place, int usual) {
    return place.given.is(Type::none) ? usual : bound_in(heap, size, place, first, "a slice");
  };
  return {bound(start, stride > 0 ? first : last), bound(stop, stride > 0 ? last : first), stride};
}

Value slice_of_range(Heap& heap, const Range& range, Place start, Place stop, Value step) {
  const int size = to_whole(heap, static_cast<double>(range.size())).whole();
  const Range places = places_of_slice(heap, size, start, stop, step);
  const auto scaled = [&](int origin, int place) {
    return to_whole(heap, origin + static_cast<double>(place) * range.step).whole();
  };
  return Value::of(Type::range,
                   heap.make<Range>(scaled(range.start, places.start),
                                    scaled(range.start, places.stop), scaled(0, places.step)));
}

}  // namespace

void check_length(Heap& heap, std::int64_t items) {
  if (items > kMostItems)
    heap.fault("this would have more than 100,000 items, which is the limit; keep a count instead");
}

List& new_list(Heap& heap, std::span<const Value> items) {
  const int size = static_cast<int>(items.size());
  heap.spend(size);
  List& list = new_list(heap, size);
  std::copy(items.begin(), items.end(), list.data);
  list.size = size;
  return list;
}

void grow(Heap& heap, List& list) {
  check_length(heap, list.size + 1);
  const int capacity = std::clamp(2 * list.capacity, kLeastCapacity, kMostItems);
  Value* data = heap.room_for<Value>(capacity);
  std::copy_n(list.data, list.size, data);
  list.data = data;
  list.capacity = capacity;
}

Value join(Heap& heap, Value left, Value right) {
  const int size = left.list().size + right.list().size;
  check_length(heap, size);
  heap.spend(size);
  List& list = new_list(heap, size);
  for (const Value item : left.list().items()) push(heap, list, item);
  for (const Value item : right.list().items()) push(heap, list, item);
  return Value::of(left.type(), &list);
}

Value repeat(Heap& heap, Value sequence, int times) {
  const std::int64_t size = std::int64_t{sequence.list().size} * std::max(times, 0);
  check_length(heap, size);
  heap.spend(size);
  List& list = new_list(heap, static_cast<int>(size));
  while (list.size < size) {
    for (const Value item : sequence.list().items()) push(heap, list, item);
  }
  return Value::of(sequence.type(), &list);
}

std::int64_t place_in(Heap& heap, std::int64_t size, Place index) {
  const std::int64_t place = whole_for(heap, index.given, "picking from a list");
  if (place < 0 && !index.has_minus && size > 0) refuse_wrapping(heap, place);
  if (place >= -size && place < size) return place < 0 ? place + size : place;
  if (size == 0)
    heap.fault("this asks for item {} of an empty list; test that it has items first", place);
  heap.fault("this asks for item {} of a list of {}, which are numbered from 0 to {}", place,
             model::count_of(size, "item"), size - 1);
}

int bound_in(Heap& heap, int size, Place bound, int first, const char* what) {
  const int place = whole_for(heap, bound.given, what);
  if (place >= 0) return std::min(place, first + size);
  // One that is too low to wrap round stops at the start, as it was meant to.
  if (!bound.has_minus && place + size > first) refuse_wrapping(heap, place);
  return std::max(place + size, first);
}

Value item_of(Heap& heap, Value object, Place index) {
  if (object.is_sequence()) return object.list().data[place_in(heap, object.list().size, index)];
  if (object.is(Type::dict)) return entry_of(heap, object.dict(), index.given);
  if (!object.is(Type::range)) refuse_index(heap, object);
  return Value::of_whole(object.range().at(place_in(heap, object.range().size(), index)));
}

void set_item(Heap& heap, Value object, Place index, Value item) {
  if (object.is(Type::list)) {
    heap.check_not_frozen(object.list().lasting, "list");
    object.list().data[place_in(heap, object.list().size, index)] = item;
  } else if (object.is(Type::dict)) {
    heap.check_not_frozen(object.dict().keys.lasting, "dict");
    set_entry(heap, object.dict(), index.given, item);
  } else if (object.is(Type::tuple) || object.is(Type::range)) {
    heap.fault("{} cannot be changed; make a list of it with list(...)", describe(object));
  } else {
    refuse_index(heap, object);
  }
}

Value slice_of(Heap& heap, Value object, Place start, Place stop, Value step) {
  if (object.is(Type::range)) return slice_of_range(heap, object.range(), start, stop, step);
  if (object.is(Type::dict))
    heap.fault("a dict cannot be sliced; put list(...) around it for its keys");
  if (!object.is_sequence()) refuse_index(heap, object);
  const Range places = places_of_slice(heap, object.list().size, start, stop, step);
  const int size =
      places.step == 1 ? std::max(0, places.stop - places.start) : static_cast<int>(places.size());
  heap.spend(size);
  List& list = new_list(heap, size);
  for (int i = 0; i < size; ++i) push(heap, list, object.list().data[places.at(i)]);
  return Value::of(object.type(), &list);
}

void sort_by(Heap& heap, std::span<Value> items, std::span<const Value> keys, bool descending) {
  const std::size_t size = items.size();
  heap.spend(static_cast<std::int64_t>(size * std::bit_width(size)));
  using Entry = std::pair<Value, Value>;
  const auto before = [&](const Entry& a, const Entry& b) {
    return descending ? comes_before(heap, b.first, a.first) : comes_before(heap, a.first, b.first);
  };
  Entry few[kFewToSort];
  std::vector<Entry> many(size > kFewToSort ? size : 0);
  Entry* entries = many.empty() ? few : many.data();
  for (std::size_t i = 0; i < size; ++i) {
    const Entry entry{keys[i], items[i]};
    std::size_t place = i;
    for (; many.empty() && place > 0 && before(entry, entries[place - 1]); --place)
      entries[place] = entries[place - 1];
    entries[place] = entry;
  }
  std::stable_sort(many.begin(), many.end(), before);
  for (std::size_t i = 0; i < size; ++i) items[i] = entries[i].second;
}

}  // namespace killdice::language
