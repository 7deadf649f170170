// The item that is pending at one end of a list.
#include "vector/batch/library/lists.hpp"

namespace killdice::vector::batch {
namespace {

Column place_of_end(Machine& m, const Wide& lists, bool is_first) {
  return is_first ? 0 : m.columns.maximum(m.columns.subtract(length_of(m, lists), 1), 0);
}

/// One cell of each list that may have an item pending at this end. Any at the other end is stored.
Cells pending_cells(Machine& m, const Wide& lists, bool is_first, int cell) {
  return cells_of(lists, [&](Thing& list) {
    if (list.list.pends_first != is_first) settle(m, list);
    const bool is_pending = list.list.has_pending && list.list.pends_first == is_first;
    return is_pending ? Address{&list, cell} : Address{};
  });
}

}  // namespace

bool is_loose_end(const Wide& lists, const Place& index) {
  const Column& place = index.given.number();
  const bool is_first = place.is(0);
  if (!index.given.is_integer() || !(is_first || (place.is(-1) && index.has_minus)) ||
      lists.types() != Type::list)
    return false;
  bool is_loose = false;
  bool is_free = true;
  for_each_thing(lists, [&](const Thing& list) {
    const Thing::List& own = list.list;
    is_loose |= own.has_pending || own.has_gaps || !is_first;
    is_free &=
        !list.is_frozen && own.walkers == 0 && (!own.has_pending || own.pends_first == is_first);
  });
  return is_loose && is_free;
}

Wide item_at_end(Machine& m, const Wide& lists, bool is_first) {
  const Cells flags = pending_cells(m, lists, is_first, kPendingLanesCell);
  const Few<Wide> none(flags.addresses.size(), Wide::flag(0));
  const Column lanes = m.gather(flags.index, flags.first, flags.addresses, none).first.number();
  const int count = m.columns.among(m.active(), lanes).count;
  Wide pending = count > 0 ? load(m, pending_cells(m, lists, is_first, kPendingCell)) : Wide();
  if (count == m.active().count) return pending;
  return merged(m, lanes, pending, load(m, slot_cells(m, lists, place_of_end(m, lists, is_first))));
}

void set_item_at_end(Machine& m, const Wide& lists, bool is_first, const Wide& item) {
  for_each_thing(lists, [&](Thing& list) {
    if (list.cells[kPendingLanesCell].value.is_unset())
      list.cells[kPendingLanesCell].value = Wide::flag(0);
    list.list.has_pending = true;
    list.list.pends_first = is_first;
  });
  store(m, pending_cells(m, lists, is_first, kPendingCell), item);
  store(m, pending_cells(m, lists, is_first, kPendingLanesCell), Wide::flag(1));
}

void drop_pending(Machine& m, const Wide& lists, bool is_first) {
  Cells flags = pending_cells(m, lists, is_first, kPendingLanesCell);
  const auto is_pending = [&](const Wide& list) {
    return list.thing().list.has_pending && list.thing().list.pends_first == is_first;
  };
  m.when(tabulate(m, lists, is_pending), [&] { store(m, flags, Wide::flag(0)); });
}

void store_pending(Machine& m, Thing& list) {
  const Mask waiting = m.columns.among(m.columns.all_lanes(), m.flags_in(list, kPendingLanesCell));
  list.list.has_pending = list.depth != m.columns.depth();
  if (waiting.count == 0) return;
  const Wide own(&list);
  const Wide item = m.read(list, kPendingCell);
  m.with_active(waiting, [&] {
    store(m, slot_cells(m, own, place_of_end(m, own, list.list.pends_first)), item);
  });
  m.replace(list, kPendingLanesCell, Wide::flag(0));
}

}  // namespace killdice::vector::batch
