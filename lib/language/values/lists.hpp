#pragma once

#include <span>

#include "language/values/heap.hpp"

// Lists and tuples, and what can be indexed and sliced like them.
namespace killdice::language {

/// Faults if no list may be so long.
void check_length(Heap& heap, std::int64_t items);

/// An empty list, with room for no more than kMostItems.
inline List& new_list(Heap& heap, int capacity) {
  List* list = heap.room_for<List>(1, capacity * sizeof(Value));
  return *new (list) List{reinterpret_cast<Value*>(list + 1), 0, capacity, heap.in_top_level};
}
List& new_list(Heap& heap, std::span<const Value> items);

void grow(Heap& heap, List& list);
inline void push(Heap& heap, List& list, Value item) {
  if (list.size == list.capacity) [[unlikely]]
    grow(heap, list);
  list.data[list.size++] = item;
}

inline Value pair_of(Heap& heap, Value first, Value second) {
  List& pair = new_list(heap, 2);
  push(heap, pair, first);
  push(heap, pair, second);
  return Value::of(Type::tuple, &pair);
}

Value join(Heap& heap, Value left, Value right);
Value repeat(Heap& heap, Value sequence, int times);

/// An index, or a bound of a slice. A negative one counts from the end if it is written with a
/// minus in front, and is a fault if it is not.
struct Place {
  Value given;
  bool has_minus;
};

/// The place that an index means among so many items.
std::int64_t place_in(Heap& heap, std::int64_t size, Place index);
/// The place that a bound means, held from `first` to `first + size`. `first` is 0, or -1 for a
/// slice that goes backwards. `what` is "a slice".
int bound_in(Heap& heap, int size, Place bound, int first, const char* what);
/// `object[index]` of a list, a tuple, a range or a dict.
Value item_of(Heap& heap, Value object, Place index);
void set_item(Heap& heap, Value object, Place index, Value item);
/// A bound that is left out is None.
Value slice_of(Heap& heap, Value object, Place start, Place stop, Value step);

/// A stable sort of `items` by the keys beside them, which may be the items themselves.
void sort_by(Heap& heap, std::span<Value> items, std::span<const Value> keys, bool descending);

}  // namespace killdice::language
