#pragma once

#include <optional>
#include <vector>

#include "language/compiler/evaluator/machine.hpp"

// Reading lists, tuples and ranges, and making new ones.
namespace killdice::language::compiler {

/// A new list, tuple or dict with these contents.
AbstractValue make_collection(Machine& m, Kind kind, AbstractValue contents);
AbstractValue make_sequence(Machine& m, Kind kind, const std::vector<AbstractValue>& items);
/// A new object with these in its cells.
AbstractValue make_object(Machine& m, Kind kind, int layout,
                          const std::vector<AbstractValue>& fields);

/// The numbers of a range.
struct Progression {
  Id start;
  Id step;
  Id length;

  Id at(Graph& graph, Id place) const;
};
Progression progression_of(Machine& m, AbstractValue range);
Progression progression_to(Graph& graph, Id start, Id stop, Id step);
AbstractValue make_range(Machine& m, Progression numbers);

/// The contents that a loop over the value would go through. It may be a pool with no slots.
AbstractValue items_of(Machine& m, AbstractValue walkable);
inline const Contents& view(Machine& m, AbstractValue walkable) {
  return m.heap.open(items_of(m, walkable));
}
/// Of a word too.
Id length_of(Machine& m, AbstractValue value);

/// For each slot, how many are present before it.
std::vector<Id> places_of(Graph& graph, const Contents& list);
/// The same items in slots that are dense.
const Contents& compacted(Heap& heap, const Contents& list);
/// The item at a place from 0. Unborn if the list has no slots.
AbstractValue item_at(Heap& heap, const Contents& list, Id place);

/// An index or a bound, and whether it is written with a minus in front.
struct Place {
  AbstractValue given;
  bool has_minus = false;
};
/// The place that an index stands for, with a fault if there is none.
Id place_for(Machine& m, Place index, Id length);

AbstractValue subscript(Machine& m, AbstractValue object, Place index);
/// Any bound may be None.
AbstractValue slice(Machine& m, AbstractValue object, Place start, Place stop, AbstractValue step);
AbstractValue joined(Heap& heap, const Contents& first, const Contents& second);
AbstractValue repeated(Machine& m, const Contents& list, Id times);
AbstractValue reversed(Heap& heap, const Contents& list);

/// How many of the items pass.
Id count_if(Machine& m, AbstractValue walkable, Callback<Id(AbstractValue)> passes);
/// For each slot, whether it is the first from `start` up to `stop` that equals the item. The last
/// flag is whether any is.
std::vector<Id> first_match(Machine& m, const Contents& list, AbstractValue item, Id start,
                            Id stop);
/// A bound of a slice, as a place from 0 to the length, counted from the end that the slice starts
/// at.
Id bound_for(Machine& m, Place bound, Id length, bool backwards = false);
/// A fault where a negative place has no minus in front.
void refuse_wrapping(Machine& m, Id wraps);

[[noreturn]] void decline_unbounded_list(Machine& m);
[[noreturn]] void decline_duplicate(Machine& m);

}  // namespace killdice::language::compiler
