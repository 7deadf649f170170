// Changing lists. A change is a write to cells under the mask, so it holds for the active lanes
// alone, in whatever level. Slots are taken away only when no other lane can have them.
#include <algorithm>

#include "language/limits.hpp"
#include "vector/batch/library/lists.hpp"

namespace killdice::vector::batch {
namespace {

constexpr int kFewestTidied = 32;

/// Whether the active lanes are all that have the list, and nothing counts on its slots' places.
bool is_all_ours(Machine& m, const Thing& list) {
  return list.depth == m.columns.depth() && m.covers(list) && list.list.walkers == 0;
}

void note_change(Machine& m, Thing& list, const Column& lanes = 1) {
  ++m.list_changes;
  ++list.list.version;
  if (list.list.walkers > 0) m.when(lanes, [&] { m.raise_flags(list, kChangedCell); });
}

/// Changes the flags of a list with gaps, and keeps its count of them.
void change_length(Machine& m, Thing& list, int by) {
  Thing::List& own = list.list;
  const bool is_counted = own.length_level == m.level_serial() && own.length_version == own.version;
  note_change(m, list);
  if (!is_counted) return;
  own.length = m.columns.operate(by > 0 ? Operation::add : Operation::subtract, own.length,
                                 m.covers(list) ? 1 : m.active().flags);
  own.length_version = own.version;
}

void give_end(Thing& list) {
  if (std::exchange(list.list.has_end, true)) return;
  list.cells[kEndCell] = {Wide::whole(slots_in(list)), static_cast<std::int16_t>(list.depth)};
}

/// Slots past a list's end always have their flags.
void grow_to(Machine& m, Thing& list, int slots) {
  for (int slot = slots_in(list); slot < slots; ++slot) {
    m.store.add_cells(list, 2);
    list.cells[presence_cell(slot)].value = Wide::flag(list.list.has_end ? 1 : 0);
  }
}

template <class CellOf>
Cells cells_at(Thing& list, const Column& slot, const CellOf& cell_of) {
  Cells cells = {slot, static_cast<int>(slot.low())};
  for (int each = cells.first; each <= slot.high(); ++each)
    cells.addresses.push_back({&list, cell_of(each)});
  return cells;
}

void clear_slot(Machine& m, Thing& list, const Column& slot) {
  if (slot.is_uniform() && is_all_ours(m, list) && !list.list.has_end) {
    change_length(m, list, -1);
    return m.store.erase_cells(list, presence_cell(static_cast<int>(slot.low())), 2);
  }
  list.list.has_gaps = true;
  store(m, cells_at(list, slot, presence_cell), Wide::flag(0));
  change_length(m, list, -1);
}

void append_to_one(Machine& m, const Wide& value, const Wide& item) {
  Thing& list = value.thing();
  if (slots_in(list) >= language::kMostItems)
    check_length(m, m.columns.add(length_of(m, value), 1));
  settle(m, list);
  tidy(m, value);
  if (!list.list.has_end) return add_slot(m, list, item);
  const Column end = m.tightened(m.read(list, kEndCell).number());
  grow_to(m, list, static_cast<int>(end.high()) + 1);
  store(m, cells_at(list, end, item_cell), item);
  m.write(list, kEndCell, Wide::whole(m.columns.add(end, 1)));
  change_length(m, list, 1);
}

void for_each_list(Machine& m, const Wide& lists, Callback<void(const Wide&)> change) {
  by_option(m, lists, [&](const Wide& list) {
    change(list);
    return Wide();
  });
}

}  // namespace

void tidy(Machine& m, const Wide& value) {
  Thing& list = value.thing();
  if (!list.list.has_gaps) return;
  int used = slots_in_use(m, list);
  if (used < std::max(list.list.tidy_at, kFewestTidied) || list.list.walkers > 0) return;
  const Column length = m.tightened(length_of(m, value));
  if (used > 2 * length.high()) {
    rewrite(m, value, make_dense(m, Type::list, in_order(m, value, length), length));
    used = slots_in_use(m, list);
  }
  list.list.tidy_at = 2 * used;
}

void add_slot(Machine& m, Thing& list, const Wide& item) {
  const int slot = slots_in(list);
  grow_to(m, list, slot + 1);
  list.list.has_gaps |= list.depth != m.columns.depth() || !m.covers(list);
  m.replace(list, presence_cell(slot), Wide::flag(m.covers(list) ? 1 : m.active().flags));
  m.replace(list, item_cell(slot), item);
  change_length(m, list, 1);
}

void append(Machine& m, const Wide& list, const Wide& item) {
  for_each_list(m, list, [&](const Wide& one) { append_to_one(m, one, item); });
}

void extend(Machine& m, const Wide& list, const Items& items) {
  for_each_list(m, list, [&](const Wide& one) {
    for (const Slot& slot : items.slots)
      m.when(slot.present, [&] { append_to_one(m, one, slot.item); });
  });
}

void insert(Machine& m, const Wide& list, const Column& place, const Wide& item) {
  for_each_list(m, list, [&](const Wide& one) {
    const Column length = length_of(m, one);
    check_length(m, m.columns.add(length, 1));
    const Column own = m.tightened(place);
    std::vector<Wide> items = in_order(m, one, length);
    items.push_back(item);
    for (auto slot = static_cast<int>(items.size()) - 1; slot >= own.low(); --slot) {
      if (slot > 0) merge_into(m, m.columns.less(own, slot), items[slot - 1], items[slot]);
      merge_into(m, m.columns.equal(own, slot), item, items[slot]);
    }
    rewrite(m, one, make_dense(m, Type::list, items, m.columns.add(length, 1)));
  });
}

Wide take_out(Machine& m, const Wide& list, const std::optional<Column>& place, bool is_wanted) {
  if (is_wanted || (place && !place->is(0))) {
    for_each_thing(list, [&](Thing& one) { settle(m, one); });
  } else {
    drop_pending(m, list, place.has_value());
  }
  const auto is_stack = [](const Wide& one) { return !one.thing().list.has_gaps; };
  const bool drops_slot =
      !list.is_choice() && !list.thing().list.has_end && is_all_ours(m, list.thing());
  if (place || drops_slot || !tabulate(m, list, is_stack).is(1)) {
    return by_option(m, list, [&](const Wide& one) {
      const Column own = place ? *place : m.columns.subtract(length_of(m, one), 1);
      const Column slot = slot_at(m, one.thing(), own);
      Wide item = is_wanted ? load(m, cells_at(one.thing(), slot, item_cell)) : Wide::none();
      clear_slot(m, one.thing(), slot);
      return item;
    });
  }
  const Column last = m.columns.maximum(m.columns.subtract(length_of(m, list), 1), 0);
  Wide item = is_wanted ? item_at(m, list, last) : Wide::none();
  const Cells ends = cells_of(list, [&](Thing& one) {
    give_end(one);
    const auto is_it = [&](const Wide& option) { return &option.thing() == &one; };
    note_change(m, one, one.list.walkers > 0 ? tabulate(m, list, is_it) : 1);
    return Address{&one, kEndCell};
  });
  store(m, ends, Wide::whole(last));
  return item;
}

void remove(Machine& m, const Wide& list, const Wide& item) {
  for_each_list(m, list, [&](const Wide& one) {
    Thing& own = one.thing();
    settle(m, own);
    Items items;
    Few<double> slots;
    for (int slot = 0, used = slots_in_use(m, own); slot < used; ++slot) {
      Column present = presence_of(m, own, slot);
      if (present.is(0)) continue;
      items.slots.push_back({std::move(present), m.read(own, item_cell(slot))});
      slots.push_back(slot);
    }
    const Column found = slot_of(m, items, item);
    items = {};  // so that the flags can be changed in place
    clear_slot(m, own, m.columns.look_up(found, 0, slots));
  });
}

void rewrite(Machine& m, const Wide& list, const Wide& from) {
  if (from.is_choice())
    return for_each_list(m, from, [&](const Wide& one) { rewrite(m, list, one); });
  Thing& source = from.thing();
  const int count = slots_in_use(m, source);
  for_each_list(m, list, [&](const Wide& one) {
    Thing& own = one.thing();
    settle(m, own);
    note_change(m, own);
    if (is_all_ours(m, own)) {
      m.store.erase_cells(own, presence_cell(0), 2 * slots_in(own));
      own.list.has_gaps = own.list.has_end = false;
    }
    const bool stays_whole = is_all_ours(m, own) && !source.list.has_end;
    if (!stays_whole) give_end(own);
    grow_to(m, own, count);
    for (int slot = 0; slot < slots_in(own); ++slot) {
      if (slot < count) m.write(own, item_cell(slot), m.read(source, item_cell(slot)));
      const bool has_flags = slot < count && source.list.has_gaps;
      m.write(own, presence_cell(slot),
              has_flags ? m.read(source, presence_cell(slot)) : Wide::flag(1));
    }
    own.list.has_gaps |= source.list.has_gaps;
    if (!stays_whole)
      m.write(own, kEndCell, source.list.has_end ? m.read(source, kEndCell) : Wide::whole(count));
  });
}

}  // namespace killdice::vector::batch
