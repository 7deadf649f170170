// Making lists, and reading them.
#include "vector/batch/library/lists.hpp"

#include <algorithm>

#include "language/limits.hpp"
#include "vector/batch/library/comparing.hpp"
#include "vector/batch/library/dicts.hpp"
#include "vector/batch/library/numbers.hpp"
#include "vector/batch/library/ranges.hpp"
#include "vector/batch/machine/coder.hpp"

namespace killdice::vector::batch {
namespace {

constexpr const char* kListNeeded = "a list is needed here";
/// The slots of so few lists that the dice choose between are taken one list after another, so that
/// each still has one item for all lanes.
constexpr int kMostRunTogether = 2;
constexpr int kChoresOfSlot = 6;

Few<Entry> presences_of(Machine& m, Thing& list) {
  Few<Entry> entries;
  for (int slot = 0, used = slots_in_use(m, list); slot < used; ++slot)
    entries.push_back({1, presence_of(m, list, slot)});
  m.columns.chores += kChoresOfSlot * std::ssize(entries);
  return entries;
}

Column length_of_one(Machine& m, Thing& list) {
  Thing::List& own = list.list;
  if (!own.has_gaps) return own.has_end ? m.read(list, kEndCell).number() : slots_in(list);
  if (own.length_level != m.level_serial() || own.length_version != own.version) {
    own.length = m.columns.total(presences_of(m, list));
    own.length_level = m.level_serial();
    own.length_version = own.version;
  }
  return own.length;
}

Items items_of_one(Machine& m, Thing& list) {
  settle(m, list);
  Items items;
  const int used = slots_in_use(m, list);
  items.slots.reserve(used);
  m.columns.chores += kChoresOfSlot * used;
  for (int slot = 0; slot < used; ++slot) {
    Column present = presence_of(m, list, slot);
    if (!present.is(0)) items.slots.push_back({std::move(present), m.read(list, item_cell(slot))});
  }
  if (!list.list.has_gaps) items.length = length_of_one(m, list);
  return items;
}

Items dense_items(Machine& m, const Column& length, Callback<Wide(int)> item_at_place) {
  Items items = {.length = m.tightened(length)};
  check_length(m, *items.length);
  for (int place = 0; place < items.length->high(); ++place)
    items.slots.push_back({m.columns.less(place, *items.length), item_at_place(place)});
  return items;
}

Items items_of_sequence(Machine& m, const Wide& sequence) {
  if (!sequence.is_choice()) return items_of_one(m, sequence.thing());
  const Choice& choice = sequence.choice();
  // Measuring a row narrows its range in every choice that shares it.
  if (choice.first() == choice.last())
    return items_of_one(m, choice.option(choice.first()).thing());
  const Few<int> codes = choice.last() - choice.first() < kMostRunTogether
                             ? Few<int>{choice.first(), choice.last()}
                             : m.columns.numbers_in(choice.code, m.active());
  if (codes.size() > kMostRunTogether)
    return dense_items(m, length_of(m, sequence), [&](int at) { return item_at(m, sequence, at); });
  Items items;
  for (const int code : codes) {
    const Column is_chosen = m.columns.equal(choice.code, code);
    for (Slot& slot : items_of_one(m, choice.option(code).thing()).slots)
      items.slots.push_back({m.columns.both(is_chosen, slot.present), std::move(slot.item)});
  }
  return items;
}

Items items_of_view(Machine& m, const Wide& view) {
  const Wide dict = dict_of_view(m, view);
  const Type type = any_option(view).type();
  Items items = items_of_sequence(m, keys_of(m, dict));
  for (Slot& slot : items.slots) {
    if (type == Type::keys) break;
    m.when(slot.present, [&] { slot.item = viewed(m, type, dict, slot.item); });
  }
  return items;
}

}  // namespace

Wide make_list(Machine& m, Type type, Items items) {
  Wide made = m.make(type, presence_cell(static_cast<int>(items.slots.size())));
  Thing& list = made.thing();
  list.list.has_end = items.length && !items.length->is(static_cast<double>(items.slots.size()));
  if (list.list.has_end) list.cells[kEndCell].value = Wide::whole(*items.length);
  for (int slot = 0; Slot & each : items.slots) {
    if (items.length) each.present = 1;
    list.list.has_gaps |= !each.present.is(1);
    list.cells[presence_cell(slot)].value = Wide::flag(std::move(each.present));
    list.cells[item_cell(slot++)].value = std::move(each.item);
  }
  return made;
}

void check_length(Machine& m, const Column& length) {
  m.fault_if(m.columns.less(language::kMostItems, length),
             "this would have more than 100,000 items, which is the limit; keep a count instead");
}

Wide checked_list(Machine& m, Items items) {
  if (items.slots.size() > language::kMostItems) check_length(m, length_of(m, items));
  return make_list(m, Type::list, std::move(items));
}

Wide make_dense(Machine& m, Type type, Span<Wide> items, const Column& length) {
  const auto count = static_cast<int>(items.size());
  Wide made = m.make(type, presence_cell(count));
  Thing& list = made.thing();
  list.list.has_end = !length.is(count);
  if (list.list.has_end)
    list.cells[kEndCell].value = Wide::whole(m.columns.clamp(length, {0, 1.0 * count}));
  for (int slot = 0; slot < count; ++slot) {
    list.cells[presence_cell(slot)].value = Wide::flag(1);
    list.cells[item_cell(slot)].value = items[slot];
  }
  return made;
}

Wide make_tuple(Machine& m, std::initializer_list<Wide> items) {
  return make_dense(m, Type::tuple, std::span(items.begin(), items.size()),
                    static_cast<double>(items.size()));
}

int slots_in_use(Machine& m, Thing& list) {
  if (!list.list.has_end) return slots_in(list);
  const Column& end = m.read(list, kEndCell).number();
  m.columns.measure(end);
  return std::clamp(static_cast<int>(end.high()), 0, slots_in(list));
}

Column presence_of(Machine& m, Thing& list, int slot) {
  Column present = list.list.has_gaps ? m.read(list, presence_cell(slot)).number() : 1;
  if (!list.list.has_end || present.is(0)) return present;
  return m.columns.both(present, m.columns.less(slot, m.read(list, kEndCell).number()));
}

Column length_of(Machine& m, const Wide& sequence) {
  if (!sequence.is_choice()) return length_of_one(m, sequence.thing());
  const Choice& choice = sequence.choice();
  // A list's end can be gathered where it is, and any other length is worked out here.
  Few<Wide> lengths(choice.last() - choice.first() + 1);
  const Cells ends = cells_of(sequence, [](Thing& list) {
    return list.list.has_end && !list.list.has_gaps ? Address{&list, kEndCell} : Address{};
  });
  for (int i = 0; i < std::ssize(lengths); ++i) {
    if (ends.addresses[i].thing == nullptr)
      lengths[i] = Wide::whole(length_of_one(m, choice.option(ends.first + i).thing()));
  }
  return m.gather(ends.index, ends.first, ends.addresses, lengths).first.number();
}

Column length_of(Machine& m, const Items& items) {
  if (items.length) return *items.length;
  Few<Entry> entries;
  for (const Slot& slot : items.slots) entries.push_back({1, slot.present});
  return m.columns.total(entries);
}

Column size_of(Machine& m, const Wide& value) {
  if (value.types().are_all(kSequences)) return length_of(m, value);
  return by_type(m, require(m, value, kWalkable, kListNeeded),
                 [&](const Wide& typed) {
                   if (typed.types() == Type::range)
                     return Wide::decimal(length_of_range(m, typed));
                   if (typed.types().are_all(kSequences)) return Wide::decimal(length_of(m, typed));
                   return Wide::decimal(length_of(m, keys_of(m, dict_of_view(m, typed))));
                 })
      .number();
}

Items items_in(Machine& m, const Wide& value) {
  const Types types = value.types();
  if (types.are_all(kSequences | Type::result)) return items_of_sequence(m, value);
  if (!types.are_all(kWalkable)) return items_in(m, require(m, value, kWalkable, kListNeeded));
  if (types == Type::dict) return items_of_sequence(m, keys_of(m, value));
  if (types == Type::range) {
    return dense_items(m, length_of_range(m, value),
                       [&](int place) { return item_of_range(m, value, place); });
  }
  if (types == any_option(value).type()) return items_of_view(m, value);
  return items_in(m, by_type(m, value, [&](const Wide& typed) {
                    return make_list(m, Type::list, items_in(m, typed));
                  }));
}

Column slot_at(Machine& m, Thing& list, const Column& place) {
  const double last = std::max(slots_in(list) - 1, 0);
  if (!list.list.has_gaps) return m.columns.clamp(place, {0, last});
  const Few<Entry> entries = presences_of(m, list);
  return entries.empty() ? 0 : m.columns.locate(entries, m.columns.clamp(place, {0, last}));
}

Cells item_cells(Machine& m, const Wide& sequence, const Column& place) {
  for_each_thing(sequence, [&](Thing& list) { settle(m, list); });
  return slot_cells(m, sequence, place);
}

Cells slot_cells(Machine& m, const Wide& sequence, const Column& place) {
  Cells cells;
  const auto add_items = [&](Thing& list, Interval slots) {
    for (auto slot = static_cast<int>(slots.low); slot <= slots.high; ++slot)
      cells.addresses.push_back(slot < slots_in(list) ? Address{&list, item_cell(slot)}
                                                      : Address{});
  };
  if (!sequence.is_choice()) {
    cells.index = slot_at(m, sequence.thing(), place);
    cells.first = static_cast<int>(cells.index.low());
    add_items(sequence.thing(), cells.index.range());
    return cells;
  }
  // The slots of all the lists are numbered in one run.
  const Choice& choice = sequence.choice();
  const int first = choice.first();
  Few<double> starts;
  Few<Column> slots;
  bool has_gaps = false;
  for (int code = first; code <= choice.last(); ++code) {
    Thing& list = choice.option(code).thing();
    has_gaps |= list.list.has_gaps;
    slots.push_back(list.list.has_gaps ? slot_at(m, list, place) : place);
    const Interval range =
        ir::within(slots.back().range(), {0, std::max(slots_in(list) - 1.0, 0.0)});
    starts.push_back(static_cast<double>(cells.addresses.size()) - range.low);
    add_items(list, range);
  }
  Few<const Column*> sources;
  for (const Column& slot : slots) sources.push_back(&slot);
  const Column slot = has_gaps ? m.columns.gather(choice.code, first, sources) : place;
  cells.index = m.columns.clamp(m.columns.add(m.columns.look_up(choice.code, first, starts), slot),
                                {0, static_cast<double>(cells.addresses.size()) - 1});
  return cells;
}

Wide item_at(Machine& m, const Wide& sequence, const Column& place) {
  if (sequence.is_thing() && !sequence.thing().list.has_gaps &&
      !sequence.thing().list.has_pending && place.is_uniform() && place.low() >= 0 &&
      place.low() < slots_in(sequence.thing()))
    return m.read(sequence.thing(), item_cell(static_cast<int>(place.low())));
  Wide item = load(m, item_cells(m, sequence, place));
  return item.is_unset() ? Wide::none() : item;
}

std::vector<Wide> in_order(Machine& m, const Wide& sequence, const Column& length) {
  const auto count = static_cast<int>(m.columns.extent(length, m.active()).high);
  std::vector<Wide> items;
  items.reserve(count);
  for (int place = 0; place < count; ++place) items.push_back(item_at(m, sequence, place));
  return items;
}

Column place_in(Machine& m, const Column& length, const Place& index) {
  Columns& columns = m.columns;
  Column place = whole_of(m, index.given);
  if (place.low() < 0 && index.has_minus) {
    const Column from_end = columns.add(place, length);
    place = columns.select(columns.less(place, 0), from_end, place);
  }
  const Column is_past = index.given.number().high() < 0 ? 0 : columns.at_most(length, place);
  m.fault_if(columns.either(columns.less(place, 0), is_past),
             "this list has no item at this place");
  return place;
}

Column has_items(Machine& m, const Wide& sequence) {
  if (sequence.is_choice() || !sequence.thing().list.has_gaps)
    return m.columns.less(0, length_of(m, sequence));
  Column any = 0;
  for (const Entry& entry : presences_of(m, sequence.thing()))
    any = m.columns.either(any, entry.present);
  return any;
}

Column has_items(Machine& m, const Items& items) {
  if (items.length) return m.columns.less(0, *items.length);
  Column any = 0;
  for (const Slot& slot : items.slots) any = m.columns.either(any, slot.present);
  return any;
}

Few<Column> matches_of(Machine& m, const Items& items, const Wide& item) {
  Few<Column> all;
  for (const Slot& each : items.slots) {
    Column matches = 0;
    if (each.item.types().are_all(kNumbers | kAtoms)) {
      matches = are_equal(m, each.item, item);
    } else {
      m.when(each.present, [&] { matches = are_equal(m, each.item, item); });
    }
    all.push_back(m.columns.both(matches, each.present));
  }
  return all;
}

Column has_item(Machine& m, const Items& items, const Wide& item) {
  Column any = 0;
  for (const Column& matches : matches_of(m, items, item)) any = m.columns.either(any, matches);
  return any;
}

Column slot_of(Machine& m, const Items& items, const Wide& item) {
  constexpr const char* kNotThere = "this is not in the list; test with 'in' first";
  const auto count = static_cast<double>(items.slots.size());
  const auto is_one_record = [](const Slot& slot) { return slot.item.is(Type::record); };
  // A record that has just one slot need not be compared with each.
  bool is_repeated =
      !item.is_choice() || !std::all_of(items.slots.begin(), items.slots.end(), is_one_record);
  Coder coder(m);
  for (int place = 0; place < count && !is_repeated; ++place)
    is_repeated = coder.code_of(items.slots[place].item) != kFirstOption + place;
  const Column only = is_repeated ? 0 : tabulate(m, item, [&](const Wide& option) {
    const int code = coder.find(option);
    return code < kFirstOption ? count : code - kFirstOption;
  });
  Column slot = is_repeated ? m.columns.first_flagged(matches_of(m, items, item)) : only;
  m.fault_if(m.columns.equal(slot, count), kNotThere);
  slot = m.columns.minimum(slot, count - 1);
  if (!is_repeated) {
    Few<const Column*> flags;
    for (const Slot& each : items.slots) flags.push_back(&each.present);
    m.fault_if(m.columns.negate(m.columns.gather(slot, 0, flags)), kNotThere);
  }
  return slot;
}

}  // namespace killdice::vector::batch
