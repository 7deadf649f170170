#pragma once

#include "vector/batch/library/lists.hpp"

// Sorting, and finding the least and the greatest. `keys` has one for each slot.
namespace killdice::vector::batch {

/// A new list. Items with equal keys stay in their order.
Wide sorted(Machine& m, const Items& items, Span<Wide> keys, bool descending);
/// A new list of this length, with the item of each of these slots, of which no lane has any twice.
Wide rearranged(Machine& m, const Items& items, Span<Column> slots, const Column& length);
void sort_descending(Machine& m, std::vector<Column>& numbers);

/// The first item with the least key, or the greatest. There is a slot at least, and a lane that
/// has none of them gets any item.
Wide extreme(Machine& m, const Items& items, Span<Wide> keys, bool greatest);
/// Picks an item by its slot, or `last` by the number of slots.
Picker picker_of(Machine& m, const Items& items, const Wide* last = nullptr);
/// The item of the first slot that is present, or else `otherwise`, which may be unset.
Wide first_of(Machine& m, const Items& items, const Wide& otherwise);

}  // namespace killdice::vector::batch
