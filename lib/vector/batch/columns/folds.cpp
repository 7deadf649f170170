// Totals, extremes and searches down many columns, each in one pass.
#include <algorithm>
#include <numeric>

#include "vector/batch/columns/columns.hpp"

namespace killdice::vector::batch {

Term Columns::term_of(const Entry& entry, Width width) {
  return {input(entry.value, width), entry.present.is(1) ? nullptr : bits_of(entry.present)};
}

Column Columns::count_of(Span<const Bits*> rows, bool finds_first) {
  const Interval range = {0, static_cast<double>(rows.size())};
  const Width width = width_for(range);
  Column out = fresh(width, range, 2);
  charge(Width::bit, static_cast<int>(rows.size()));
  (finds_first ? passes_[width].first : passes_[width].count)(out.row()->lanes, rows, length_);
  return out;
}

Column Columns::first_flagged(Span<Column> flags) {
  Few<const Bits*> rows;
  double surely_none = 0;
  for (const Column& each : flags) {
    if (each.is(1)) break;
    if (each.is(0) && surely_none == static_cast<double>(rows.size())) ++surely_none;
    rows.push_back(bits_of(each));
  }
  const auto count = static_cast<double>(rows.size());
  return surely_none == count ? count : known_within(count_of(rows, true), {surely_none, count});
}

Column Columns::total(Span<Entry> entries) {
  double constant = 0;
  Interval range;
  Few<Entry> varying;
  bool are_flags = true;
  for (const Entry& entry : entries) {
    if (entry.present.is(0) || entry.value.is(0)) continue;
    if (entry.present.is(1) && entry.value.is_uniform()) {
      constant += entry.value.low();
      continue;
    }
    varying.push_back(is_in_bits(entry.value) ? Entry{1, both(entry.value, entry.present)} : entry);
    are_flags &= varying.back().value.is(1);
    range.low += std::min(entry.value.low(), 0.0);
    range.high += std::max(entry.value.high(), 0.0);
  }
  if (varying.empty()) return constant;
  if (varying.size() == 1) return add(select(varying[0].present, varying[0].value, 0), constant);
  if (are_flags) {
    Few<const Bits*> rows;
    for (const Entry& entry : varying) rows.push_back(bits_of(entry.present));
    return add(count_of(rows, false), constant);
  }
  const Interval whole = {range.low + constant, range.high + constant};
  const Width width = width_for(ir::hull(ir::hull(range, whole), {constant, constant}));
  if (width != Width::byte) {
    bool has_narrowed = false;
    for (const Entry& entry : varying) {
      if (entry.value.range().size() > 2) has_narrowed |= measure(entry.value);
    }
    if (has_narrowed) return total(entries);
  }
  Few<Term> terms;
  if (constant != 0) terms.push_back({{nullptr, constant}});
  for (const Entry& entry : varying) terms.push_back(term_of(entry, width));
  Column out = fresh(width, whole, 1 + static_cast<int>(terms.size()) / 2);
  passes_[width].total(out.row()->lanes, Span<Term>(terms), length_);
  return out;
}

/// They are put in order once for all lanes, and each lane takes the first that it has.
Columns::Extreme Columns::extreme_of_fixed(Span<Entry> entries, bool greatest) {
  Few<double> places(entries.size());
  std::iota(places.begin(), places.end(), 0);
  const auto value_at = [&](double place) { return entries[static_cast<int>(place)].value.low(); };
  std::sort(places.begin(), places.end(), [&](double a, double b) {
    return value_at(a) != value_at(b) ? (value_at(a) > value_at(b)) == greatest : a < b;
  });
  Few<Column> flags;
  Few<double> values;
  for (const double place : places) {
    flags.push_back(flags.size() + 1 < places.size() ? entries[static_cast<int>(place)].present
                                                     : 1);
    values.push_back(value_at(place));
  }
  const Column rank = first_flagged(flags);
  return {look_up(rank, 0, values), look_up(rank, 0, places)};
}

Columns::Extreme Columns::extreme(Span<Entry> entries, bool greatest) {
  Interval range = entries[0].value.range();
  bool is_decimal = false;
  bool are_fixed = true;
  for (const Entry& entry : entries) {
    range = ir::hull(range, entry.value.range());
    is_decimal |= needs_doubles(entry.value);
    are_fixed &= entry.value.is_uniform();
  }
  const auto count = static_cast<int>(entries.size());
  if (count == 1) return {entries[0].value, 0};
  if (are_fixed) return extreme_of_fixed(entries, greatest);
  const Width of_places = width_for({0, 1.0 * count});
  const Width width = is_decimal ? Width::decimal : std::max(width_for(range), of_places);
  const double worst = greatest ? range.low : range.high;
  Few<Term> terms;
  for (const Entry& entry : entries) terms.push_back(term_of(entry, width));
  Extreme found = {fresh(width, range, count), fresh(width, {0, count - 1.0})};
  passes_[width].extreme(found.value.row()->lanes, found.place.row()->lanes, Span<Term>(terms),
                         greatest, worst, length_);
  found.place = as_whole(found.place);
  return found;
}

Column Columns::locate(Span<Entry> entries, const Column& skipped) {
  // The search ends where so many are sure to have been passed.
  int count = 0;
  int first_in_doubt = 0;
  for (int sure = 0; count < std::ssize(entries) && sure <= skipped.high(); ++count) {
    if (entries[count].present.is(1)) ++sure;
    if (sure == count + 1) first_in_doubt = sure;
  }
  const Interval range = {std::clamp(skipped.low(), 0.0, count - 1.0), count - 1.0};
  if (first_in_doubt == count || range.is_point()) return clamp(skipped, range);
  if (skipped.is(0)) {
    Few<Column> flags;
    for (const Entry& entry : entries.first(count - 1)) flags.push_back(entry.present);
    return first_flagged(flags);
  }
  const Width width = width_for({skipped.low() - count, std::max(skipped.high(), 1.0 * count)});
  Few<Term> terms;
  for (const Entry& entry : entries.first(count))
    terms.push_back(term_of({0, entry.present}, width));
  Column out = fresh(width, range, 1 + count / 2);
  passes_[width].locate(out.row()->lanes, input(skipped, width), Span<Term>(terms), length_);
  return out;
}

}  // namespace killdice::vector::batch
