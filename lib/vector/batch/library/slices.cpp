// New lists out of parts of others: slices, joins and repeats.
#include "language/limits.hpp"
#include "vector/batch/library/lists.hpp"
#include "vector/batch/library/numbers.hpp"
#include "vector/batch/library/ranges.hpp"

namespace killdice::vector::batch {
namespace {

/// Of a bound or a step that may be None.
Column or_usual(Machine& m, const Wide& given, const Column& usual,
                Callback<Column(const Wide&)> of) {
  return by_type(m, given,
                 [&](const Wide& typed) {
                   return Wide::whole(typed.is(Type::none) ? usual : of(typed));
                 })
      .number();
}

Progression places_of_slice(Machine& m, const Column& length, const Place& start, const Place& stop,
                            const Wide& step) {
  Columns& columns = m.columns;
  const Column stride = or_usual(m, step, 1, [&](const Wide& given) { return whole_of(m, given); });
  const Column is_still = columns.equal(stride, 0);
  m.fault_if(is_still, "a slice cannot have a step of 0");
  const Column forwards = columns.at_most(0, stride);
  const Column first = columns.subtract(forwards, 1);
  const Column last = columns.add(length, first);
  const auto bound = [&](const Place& place, const Column& usual) {
    return or_usual(m, place.given, usual, [&](const Wide& given) {
      return bound_in(m, length, {given, place.has_minus}, first);
    });
  };
  Column from = bound(start, columns.select(forwards, first, last));
  return {std::move(from), bound(stop, columns.select(forwards, last, first)),
          columns.select(is_still, 1, stride)};
}

Wide slice_of_sequence(Machine& m, const Wide& sequence, const Progression& places) {
  const Type type = any_option(sequence).type();
  if (places.step.is(1))
    return make_list(m, type, between(m, items_in(m, sequence), places.start, places.stop));
  const Column count = m.tightened(length_of(m, places));
  std::vector<Wide> items;
  items.reserve(static_cast<std::size_t>(count.high()));
  for (int place = 0; place < count.high(); ++place)
    items.push_back(item_at(m, sequence, number_at(m, places, place)));
  return make_dense(m, type, items, count);
}

}  // namespace

Column bound_in(Machine& m, const Column& length, const Place& bound, const Column& first) {
  Columns& columns = m.columns;
  const Column place = whole_of(m, bound.given);
  Column within = columns.minimum(place, columns.add(first, length));
  if (place.low() >= 0) return within;
  const Column is_negative = columns.less(place, 0);
  const Column from_end = columns.add(place, length);
  if (!bound.has_minus) {
    m.fault_if(columns.both(is_negative, columns.less(first, from_end)),
               "this place is below 0, and a list's places start at 0");
  }
  return columns.select(is_negative, columns.maximum(from_end, first), within);
}

Items between(Machine& m, Items items, const Column& start, const Column& stop) {
  Columns& columns = m.columns;
  Items kept;
  const bool stays_dense = items.length && start.is_uniform();
  if (stays_dense) {
    kept.length = columns.maximum(columns.subtract(columns.minimum(stop, *items.length), start), 0);
  }
  Column place = 0;
  for (Slot& slot : items.slots) {
    if (place.low() >= stop.high()) break;
    Column present = columns.both(
        slot.present, columns.both(columns.at_most(start, place), columns.less(place, stop)));
    place = columns.add(place, items.length ? 1 : slot.present);
    if (!present.is(0)) kept.slots.push_back({std::move(present), std::move(slot.item)});
  }
  if (stays_dense)
    kept.length = columns.minimum(*kept.length, static_cast<double>(kept.slots.size()));
  return kept;
}

Wide sliced(Machine& m, const Wide& object, const Place& start, const Place& stop,
            const Wide& step) {
  const Wide sliceable = require(m, object, kSequences | Type::range, "only a list can be sliced");
  return by_type(m, sliceable, [&](const Wide& typed) {
    const Column length = checked_whole(m, size_of(m, typed)).number();
    const Progression places = places_of_slice(m, length, start, stop, step);
    return typed.types() == Type::range ? slice_of_range(m, typed, places)
                                        : slice_of_sequence(m, typed, places);
  });
}

Wide joined(Machine& m, const Wide& left, const Wide& right) {
  Items items = items_in(m, left);
  Items more = items_in(m, right);
  const auto count = static_cast<double>(items.slots.size());
  if (count + static_cast<double>(more.slots.size()) > language::kMostItems) {
    const Column length = length_of(m, items);
    check_length(m, m.columns.add(length, length_of(m, more)));
  }
  const bool stays_dense = items.length && items.length->is(count) && more.length;
  items.length = stays_dense ? std::optional(m.columns.add(*more.length, count)) : std::nullopt;
  for (Slot& slot : more.slots) items.slots.push_back(std::move(slot));
  Wide list = make_list(m, any_option(left).type(), std::move(items));
  tidy(m, list);
  return list;
}

Wide repeated(Machine& m, const Wide& sequence, const Column& times) {
  Columns& columns = m.columns;
  const Items once = items_in(m, sequence);
  const Column length = length_of(m, once);
  const Column has_any = columns.less(0, length);
  const Column count = m.tightened(columns.select(has_any, columns.maximum(times, 0), 0));
  const Column whole_length = columns.multiply(length, count);
  check_length(m, whole_length);
  Items items;
  if (length.is(static_cast<double>(once.slots.size()))) items.length = whole_length;
  m.store.check_room(2 * count.high() * static_cast<double>(once.slots.size()));
  for (int round = 0; round < count.high(); ++round) {
    const Column goes_on = items.length ? 1 : columns.less(round, count);
    for (const Slot& slot : once.slots)
      items.slots.push_back({columns.both(goes_on, slot.present), slot.item});
  }
  m.spend(static_cast<std::int64_t>(whole_length.low()));
  return make_list(m, any_option(sequence).type(), std::move(items));
}

}  // namespace killdice::vector::batch
