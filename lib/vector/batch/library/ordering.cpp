#include "vector/batch/library/ordering.hpp"

#include <algorithm>
#include <bit>
#include <set>

#include "ir/sorting_network.hpp"
#include "vector/batch/library/comparing.hpp"

namespace killdice::vector::batch {
namespace {

constexpr int kChoresToSwap = 12;

/// A column for each slot.
using Part = std::vector<Column>;

Part ranks_of_words(Machine& m, Span<Wide> keys) {
  std::set<std::string_view> words;
  for (const Wide& key : keys) {
    const int first = key.is_choice() ? key.choice().first() : 0;
    for (int code = first; code <= (key.is_choice() ? key.choice().last() : 0); ++code)
      words.insert((key.is_choice() ? key.choice().option(code) : key).fixed().word());
  }
  const std::vector<std::string_view> order(words.begin(), words.end());
  Part ranks;
  for (const Wide& key : keys) {
    ranks.push_back(tabulate(m, key, [&](const Wide& word) {
      return static_cast<double>(std::lower_bound(order.begin(), order.end(), word.fixed().word()) -
                                 order.begin());
    }));
  }
  return ranks;
}

/// Adds numbers that compare as the keys do, the first part first. False unless the keys are all
/// numbers, all words, or all sequences of one length whose items are so in their turn.
bool add_parts(Machine& m, Span<Wide> keys, std::vector<Part>& parts, int depth = 0) {
  const auto are_all = [&](const auto& test) {
    return std::all_of(keys.begin(), keys.end(), test);
  };
  if (are_all(is_numeric)) {
    Part& part = parts.emplace_back();
    part.reserve(keys.size());
    for (const Wide& key : keys) part.push_back(key.number());
    return true;
  }
  const Types types = keys[0].types();
  if (!are_all([&](const Wide& key) { return key.types() == types; })) return false;
  if (types == Type::word) {
    parts.push_back(ranks_of_words(m, keys));
    return true;
  }
  constexpr int kDeepest = 4;
  if ((types != Type::tuple && types != Type::list) || depth == kDeepest) return false;
  const double length = length_of(m, keys[0]).low();
  if (!are_all([&](const Wide& key) { return length_of(m, key).is(length); })) return false;
  for (int place = 0; place < length; ++place) {
    Few<Wide> items;
    for (const Wide& key : keys) items.push_back(item_at(m, key, place));
    if (!add_parts(m, items, parts, depth + 1)) return false;
  }
  return true;
}

Interval range_of(const Part& part) {
  Interval range = part[0].range();
  for (const Column& column : part) range = ir::hull(range, column.range());
  return range;
}

bool are_whole(const Part& part) { return std::none_of(part.begin(), part.end(), needs_doubles); }

/// Joins neighbouring parts of whole numbers as the digits of one, for as long as it fits 32 bits.
/// The last part is each slot's own number, which then has the lowest bits.
std::vector<Part> packed(Machine& m, std::vector<Part> parts, int radix) {
  constexpr double kLargestSpan = 1U << 31;
  std::vector<Part> joined = {std::move(parts.back())};
  double span = radix;
  for (auto part = parts.rbegin() + 1; part != parts.rend(); ++part) {
    for (const Column& column : *part) m.columns.measure(column);
    const Interval range = range_of(*part);
    if (range.is_point()) continue;
    if (!are_whole(*part) || span * range.size() > kLargestSpan) {
      span = kLargestSpan;
      joined.insert(joined.begin(), std::move(*part));
      continue;
    }
    // Centred on 0, it fits narrower lanes.
    const double middle = std::ceil((range.low + range.high) / 2);
    for (std::size_t slot = 0; slot < part->size(); ++slot) {
      const Column digit = m.columns.subtract((*part)[slot], middle);
      joined[0][slot] = m.columns.add(m.columns.multiply(digit, span), joined[0][slot]);
    }
    span *= range.size() + 1;
  }
  return joined;
}

void put_in_order(Machine& m, std::vector<Part>& parts, std::size_t first, std::size_t second) {
  Columns& columns = m.columns;
  columns.chores += kChoresToSwap;
  m.beat_if_due();
  if (parts.size() == 1) {
    Column lower = columns.minimum(parts[0][first], parts[0][second]);
    parts[0][second] = columns.maximum(parts[0][first], parts[0][second]);
    parts[0][first] = std::move(lower);
    return;
  }
  Column swaps = 0;
  for (auto part = parts.rbegin(); part != parts.rend(); ++part) {
    const Column& a = (*part)[first];
    const Column& b = (*part)[second];
    const Column by_later = swaps.is(0) ? 0 : columns.both(swaps, columns.equal(a, b));
    swaps = columns.either(columns.less(b, a), by_later);
  }
  for (Part& part : parts) {
    Column lower = columns.select(swaps, part[second], part[first]);
    columns.overwrite(swaps, part[first], part[second]);
    part[first] = std::move(lower);
  }
}

/// A rank sort: an item's place is the number that come before it. It compares every pair, but
/// moves no key, which is the costly part of sorting a few decimals.
Part order_by_ranks(Machine& m, const Items& items, const Part& keys, bool descending) {
  Columns& columns = m.columns;
  const std::size_t count = keys.size();
  Part ranks;
  for (std::size_t i = 0; i < count; ++i) ranks.emplace_back(static_cast<double>(i));
  for (std::size_t i = 0; i < count; ++i) {
    for (std::size_t j = i + 1; j < count; ++j) {
      const Column stays =
          descending ? columns.at_most(keys[j], keys[i]) : columns.at_most(keys[i], keys[j]);
      const Column swaps =
          columns.unless(items.slots[j].present, columns.both(items.slots[i].present, stays));
      ranks[i] = columns.add(ranks[i], swaps);
      ranks[j] = columns.subtract(ranks[j], swaps);
    }
  }
  Part slots(count, 0);
  for (std::size_t place = 0; place < count; ++place) {
    for (std::size_t i = 1; i < count; ++i) {
      const Column is_here = columns.equal(ranks[i], static_cast<double>(place));
      slots[place] = columns.select(is_here, static_cast<double>(i), slots[place]);
    }
  }
  return slots;
}

/// The slot that comes to each place. Absent slots go last.
Part order_by_parts(Machine& m, const Items& items, std::vector<Part> parts, bool descending) {
  constexpr std::size_t kMostRanked = 16;
  const std::size_t count = items.slots.size();
  if (parts.size() == 1 && count <= kMostRanked &&
      std::any_of(parts[0].begin(), parts[0].end(), needs_doubles))
    return order_by_ranks(m, items, parts[0], descending);
  Part own;
  Part absent;
  for (const Slot& slot : items.slots) {
    own.emplace_back(static_cast<double>(own.size()));
    absent.push_back(m.columns.negate(slot.present));
  }
  for (Part& part : parts) {
    for (Column& column : part) column = descending ? m.columns.subtract(0, column) : column;
  }
  parts.insert(parts.begin(), std::move(absent));
  parts.push_back(std::move(own));
  const auto radix = static_cast<int>(std::bit_ceil(count));
  parts = packed(m, std::move(parts), radix);
  ir::for_each_comparator(count,
                          [&](std::size_t a, std::size_t b) { put_in_order(m, parts, a, b); });
  for (Column& slot : parts.back()) {
    slot = m.columns.known_within(m.columns.operate(Operation::and_, slot, radix - 1),
                                  {0, static_cast<double>(count) - 1});
  }
  return std::move(parts.back());
}

/// The same for any keys, which are compared only where both are present.
Part order_by_comparing(Machine& m, const Items& items, Span<Wide> keys, bool descending) {
  Columns& columns = m.columns;
  struct Runner {
    Wide key;
    Wide present;
    Wide slot;
  };
  std::vector<Runner> all;
  for (const Slot& slot : items.slots)
    all.push_back({keys[all.size()], Wide::flag(slot.present), Wide::whole(std::ssize(all))});
  ir::for_each_comparator(all.size(), [&](std::size_t first, std::size_t second) {
    columns.chores += kChoresToSwap;
    m.beat_if_due();
    Runner& a = all[first];
    Runner& b = all[second];
    const Column are_present = columns.both(a.present.number(), b.present.number());
    Column swaps = columns.unless(b.present.number(), a.present.number());
    m.when(are_present, [&] {
      const Column overtakes =
          comes_before(m, descending ? a.key : b.key, descending ? b.key : a.key);
      const Column leads = comes_before(m, descending ? b.key : a.key, descending ? a.key : b.key);
      const Column by_slot = columns.unless(columns.less(b.slot.number(), a.slot.number()), leads);
      swaps = columns.select(are_present, columns.either(overtakes, by_slot), swaps);
    });
    for (Wide Runner::*part : {&Runner::key, &Runner::present, &Runner::slot}) {
      Wide lower = merged(m, swaps, b.*part, a.*part);
      merge_into(m, swaps, a.*part, b.*part);
      a.*part = std::move(lower);
    }
  });
  Part slots;
  for (const Runner& runner : all) slots.push_back(runner.slot.number());
  return slots;
}

/// Whether the items are their own keys, and numbers of one type, so that equal ones are the same.
bool are_plain(const Items& items, Span<Wide> keys) {
  for (std::size_t i = 0; i < keys.size(); ++i) {
    const Wide& item = items.slots[i].item;
    if (!item.is_number() || item.identity() != keys[0].identity() ||
        item.identity() != keys[i].identity() || !item.number().is_same_as(keys[i].number()))
      return false;
  }
  return true;
}

}  // namespace

void sort_descending(Machine& m, std::vector<Column>& numbers) {
  std::vector<Part> parts = {std::move(numbers)};
  ir::for_each_comparator(parts[0].size(),
                          [&](std::size_t a, std::size_t b) { put_in_order(m, parts, b, a); });
  numbers = std::move(parts[0]);
}

Wide sorted(Machine& m, const Items& items, Span<Wide> keys, bool descending) {
  if (items.slots.size() < 2) return make_list(m, Type::list, items);
  const Column length = m.tightened(length_of(m, items));
  const auto count = static_cast<std::size_t>(length.high());
  std::vector<Part> parts;
  const bool are_numbers = add_parts(m, keys, parts);
  if (!are_plain(items, keys)) {
    return rearranged(m, items,
                      are_numbers ? order_by_parts(m, items, std::move(parts), descending)
                                  : order_by_comparing(m, items, keys, descending),
                      length);
  }
  Part& numbers = parts[0];
  const Interval range = range_of(numbers);
  for (std::size_t i = 0; i < numbers.size(); ++i) {
    numbers[i] =
        m.columns.select(items.slots[i].present, numbers[i], descending ? range.low : range.high);
  }
  sort_descending(m, numbers);
  if (!descending) std::reverse(numbers.begin(), numbers.end());
  std::vector<Wide> in_place;
  for (std::size_t i = 0; i < count; ++i) in_place.push_back(keys[0].with(numbers[i]));
  return make_dense(m, Type::list, in_place, length);
}

Wide rearranged(Machine& m, const Items& items, Span<Column> slots, const Column& length) {
  const Picker picker = picker_of(m, items);
  std::vector<Wide> in_place;
  for (const Column& slot : slots.first(static_cast<std::size_t>(length.high())))
    in_place.push_back(picker.pick(m, slot));
  if (picker.are_distinct()) {
    const std::uint64_t family = m.store.choices_made++;
    for (const Wide& item : in_place) {
      if (item.is_choice()) item.choice().family = family;
    }
  }
  return make_dense(m, Type::list, in_place, length);
}

Wide extreme(Machine& m, const Items& items, Span<Wide> keys, bool greatest) {
  Columns& columns = m.columns;
  std::vector<Part> parts;
  if (!add_parts(m, keys, parts) || parts.empty()) {
    Wide best;
    Wide best_key;
    Column has_one = 0;
    for (std::size_t i = 0; i < keys.size(); ++i) {
      const Slot& slot = items.slots[i];
      Column wins = slot.present;
      m.when(columns.both(has_one, slot.present), [&] {
        const Column beats =
            comes_before(m, greatest ? best_key : keys[i], greatest ? keys[i] : best_key);
        wins = columns.unless(wins, columns.unless(has_one, beats));
      });
      merge_into(m, wins, slot.item, best);
      merge_into(m, wins, keys[i], best_key);
      has_one = columns.either(has_one, slot.present);
    }
    return best;
  }
  // Each part leaves in the running just those that were best by it.
  Few<Entry> entries;
  for (const Slot& slot : items.slots) entries.push_back({0, slot.present});
  Columns::Extreme found;
  for (const Part& part : parts) {
    for (std::size_t i = 0; i < entries.size(); ++i) {
      Entry& entry = entries[i];
      if (&part != parts.data())
        entry.present = columns.both(entry.present, columns.equal(entry.value, found.value));
      entry.value = part[i];
    }
    found = columns.extreme(entries, greatest);
  }
  if (are_plain(items, keys)) return keys[0].with(found.value);
  return picker_of(m, items).pick(m, found.place);
}

Picker picker_of(Machine& m, const Items& items, const Wide* last) {
  Few<const Wide*> values;
  for (const Slot& slot : items.slots) values.push_back(&slot.item);
  if (last != nullptr) values.push_back(last);
  return {m, values};
}

Wide first_of(Machine& m, const Items& items, const Wide& otherwise) {
  Few<Entry> entries;
  for (const Slot& slot : items.slots) entries.push_back({0, slot.present});
  entries.push_back({0, 1});
  return picker_of(m, items, &otherwise).pick(m, m.columns.locate(entries, 0));
}

}  // namespace killdice::vector::batch
