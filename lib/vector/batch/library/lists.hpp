#pragma once

#include <optional>

#include "vector/batch/machine/choices.hpp"

// Lists and tuples. Each has a run of *slots*, and a lane's items are those of the slots that are
// present in it, in order. A slot is present if it has its flag, and comes before the list's *end*.
//
// So to filter a list, or to remove from it, only changes flags, and a slot keeps one record in all
// lanes. A list with such *gaps* is indexed by counting flags. One that is only pushed and popped
// has none, but an end that differs by lane, and is indexed at once.
namespace killdice::vector::batch {

inline constexpr Types kWalkable = kSequences | kViews | Type::dict | Type::range;

/// A list's cells. The second flags the lanes that have changed it while it is being walked, and
/// the next two have a pending item and flag its lanes.
inline constexpr int kEndCell = 0;
inline constexpr int kChangedCell = 1;
inline constexpr int kPendingCell = 2;
inline constexpr int kPendingLanesCell = 3;
constexpr int presence_cell(int slot) { return 4 + 2 * slot; }
constexpr int item_cell(int slot) { return presence_cell(slot) + 1; }
inline int slots_in(const Thing& list) { return static_cast<int>(list.cells.size()) / 2 - 2; }

struct Slot {
  Column present;
  Wide item;
};

/// What a list holds, in the present level. No slot is absent from all lanes.
struct Items {
  boost::container::small_vector<Slot, 12> slots{};
  /// It is known if the present slots come first.
  std::optional<Column> length{};
};

/// An index, or a bound of a slice. See language::Place.
struct Place {
  Wide given;
  bool has_minus = false;
};

// lists.cpp. Unless it says otherwise, each takes a list or a tuple, or a choice among them.
Wide make_list(Machine& m, Type type, Items items);
/// The same for a list, with a fault if it is too long.
Wide checked_list(Machine& m, Items items);
void check_length(Machine& m, const Column& length);
Wide make_tuple(Machine& m, std::initializer_list<Wide> items);
/// With a slot for each item, of which the first `length` are present.
Wide make_dense(Machine& m, Type type, Span<Wide> items, const Column& length);
Column length_of(Machine& m, const Wide& sequence);
Column length_of(Machine& m, const Items& items);
Column has_items(Machine& m, const Wide& sequence);
Column has_items(Machine& m, const Items& items);
/// These two take anything that can be walked, and fault for anything else.
Column size_of(Machine& m, const Wide& value);
Items items_in(Machine& m, const Wide& value);
/// The flags of one slot, and a bound on the slots that any lane of this level has.
Column presence_of(Machine& m, Thing& list, int slot);
int slots_in_use(Machine& m, Thing& list);

/// The slot of each lane's item at a place that it has; and that item's cell, and the item.
Column slot_at(Machine& m, Thing& list, const Column& place);
Cells item_cells(Machine& m, const Wide& sequence, const Column& place);
Wide item_at(Machine& m, const Wide& sequence, const Column& place);
/// The items by their places, as far as the longest active lane has them.
std::vector<Wide> in_order(Machine& m, const Wide& sequence, const Column& length);
/// The place that an index means, or a fault.
Column place_in(Machine& m, const Column& length, const Place& index);

/// For each slot, the lanes in which it is present and equal to the item.
Few<Column> matches_of(Machine& m, const Items& items, const Wide& item);
Column has_item(Machine& m, const Items& items, const Wide& item);
/// The place among the slots of the first that has the item, or a fault.
Column slot_of(Machine& m, const Items& items, const Wide& item);

// ends.cpp. Damage is often taken off the first or the last item until that is popped. So what is
// stored there is *pending*, in a cell of its own, until the list is used in some other way. The
// slots then stay the same in all lanes.
/// Whether the index is 0, or -1; and of lists in which that end is in different slots.
bool is_loose_end(const Wide& lists, const Place& index);
Wide item_at_end(Machine& m, const Wide& lists, bool is_first);
void set_item_at_end(Machine& m, const Wide& lists, bool is_first, const Wide& item);
/// Forgets what is pending in the active lanes, whose item at that end is about to go.
void drop_pending(Machine& m, const Wide& lists, bool is_first);
void store_pending(Machine& m, Thing& list);
/// Whatever reads or moves a list's items calls this first.
inline void settle(Machine& m, Thing& list) {
  if (list.list.has_pending) store_pending(m, list);
}
/// `item_cells` with nothing settled.
Cells slot_cells(Machine& m, const Wide& sequence, const Column& place);

// slices.cpp
/// See language::bound_in.
Column bound_in(Machine& m, const Column& length, const Place& bound, const Column& first);
Wide sliced(Machine& m, const Wide& object, const Place& start, const Place& stop,
            const Wide& step);
/// Just those whose places are from `start` up to `stop`.
Items between(Machine& m, Items items, const Column& start, const Column& stop);
Wide joined(Machine& m, const Wide& left, const Wide& right);
Wide repeated(Machine& m, const Wide& sequence, const Column& times);

// changes.cpp. Each takes lists that are not frozen, and changes them in the active lanes.
void append(Machine& m, const Wide& list, const Wide& item);
/// The same with no limit on the length, and always in a new slot.
void add_slot(Machine& m, Thing& list, const Wide& item);
void extend(Machine& m, const Wide& list, const Items& items);
void insert(Machine& m, const Wide& list, const Column& place, const Wide& item);
/// With no place, the last item. It gives the item only if it is wanted.
Wide take_out(Machine& m, const Wide& list, const std::optional<Column>& place, bool is_wanted);
void remove(Machine& m, const Wide& list, const Wide& item);
/// Closes the gaps of one list or tuple, if it has come to have far more slots than items.
void tidy(Machine& m, const Wide& sequence);
/// Gives the list the items of another.
void rewrite(Machine& m, const Wide& list, const Wide& from);

}  // namespace killdice::vector::batch
