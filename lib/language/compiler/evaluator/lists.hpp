#pragma once

#include <optional>
#include <vector>

#include "language/compiler/evaluator/machine.hpp"

// Reading lists, tuples and ranges, and making new ones.
namespace killdice::language::compiler {

/// A new list, tuple or dict with these contents.
Term make_collection(Machine& m, Kind kind, Term contents);
Term make_sequence(Machine& m, Kind kind, const std::vector<Term>& items);
/// A new object with these in its cells.
Term make_object(Machine& m, Kind kind, int layout, const std::vector<Term>& fields);

/// The numbers of a range.
struct Progression {
  Id start;
  Id step;
  Id length;

  Id at(Graph& graph, Id place) const;
};
Progression progression_of(Machine& m, Term range);
Progression progression_to(Graph& graph, Id start, Id stop, Id step);
Term make_range(Machine& m, Progression numbers);

/// The contents that a loop over the term would go through. It may be a pool with no slots.
Term items_of(Machine& m, Term walkable);
inline const Contents& view(Machine& m, Term walkable) {
  return m.heap.open(items_of(m, walkable));
}
/// Of a word too.
Id length_of(Machine& m, Term term);

/// For each slot, how many are present before it.
std::vector<Id> places_of(Graph& graph, const Contents& list);
/// The same items in slots that are dense.
const Contents& compacted(Heap& heap, const Contents& list);
/// The item at a place from 0. Unborn if the list has no slots.
Term item_at(Heap& heap, const Contents& list, Id place);

/// An index or a bound, and whether it is written with a minus in front.
struct Place {
  Term given;
  bool has_minus = false;
};
/// The place that an index stands for, with a fault if there is none.
Id place_for(Machine& m, Place index, Id length);

Term subscript(Machine& m, Term object, Place index);
/// Any bound may be None.
Term slice(Machine& m, Term object, Place start, Place stop, Term step);
Term joined(Heap& heap, const Contents& first, const Contents& second);
Term repeated(Machine& m, const Contents& list, Id times);
Term reversed(Heap& heap, const Contents& list);

/// How many of the items pass.
Id count_if(Machine& m, Term walkable, Callback<Id(Term)> passes);
/// For each slot, whether it is the first from `start` up to `stop` that equals the item. The last
/// flag is whether any is.
std::vector<Id> first_match(Machine& m, const Contents& list, Term item, Id start, Id stop);
/// A bound of a slice, as a place from 0 to the length, counted from the end that the slice starts
/// at.
Id bound_for(Machine& m, Place bound, Id length, bool backwards = false);
/// A fault where a negative place has no minus in front.
void refuse_wrapping(Machine& m, Id wraps);

[[noreturn]] void decline_unbounded_list(Machine& m);
[[noreturn]] void decline_duplicate(Machine& m);

}  // namespace killdice::language::compiler
