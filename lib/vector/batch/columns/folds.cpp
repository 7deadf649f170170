// Totals, extremes and searches down many columns, each in one pass.
#include <algorithm>

#include "vector/batch/columns/columns.hpp"

namespace killdice::vector::batch {

Term Columns::term_of(const Entry& entry, Width width) {
  const void* const present =
      entry.present.is(0) ? no_places_.data() : input(entry.present, Width::byte).lanes;
  return {input(entry.value, width), static_cast<const Flag*>(present)};
}

Column Columns::total(Span<Entry> entries) {
  double constant = 0;
  Interval range;
  Few<Entry> varying;
  for (const Entry& entry : entries) {
    if (entry.present.is(0) || entry.value.is(0)) continue;
    if (entry.present.is(1) && entry.value.is_uniform()) {
      constant += entry.value.low();
      continue;
    }
    varying.push_back(entry.value.is(1) ? Entry{entry.present, 1} : entry);
    range.low += std::min(entry.value.low(), 0.0);
    range.high += std::max(entry.value.high(), 0.0);
  }
  if (varying.empty()) return constant;
  if (varying.size() == 1) return add(select(varying[0].present, varying[0].value, 0), constant);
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
  for (const Entry& entry : varying) {
    // Flags that are only counted need not be widened first.
    const bool are_flags = width != Width::byte && entry.present.is(1) &&
                           entry.value.range() == Interval{0, 1} && !needs_doubles(entry.value);
    terms.push_back(term_of(are_flags ? Entry{1, entry.value} : entry, width));
  }
  Column out = fresh(width, whole, 1 + static_cast<int>(terms.size()) / 2);
  passes_[width].total(out.row()->lanes, Span<Term>(terms), length_);
  return out;
}

Columns::Extreme Columns::extreme(Span<Entry> entries, bool greatest) {
  Interval range = entries[0].value.range();
  bool is_decimal = false;
  for (const Entry& entry : entries) {
    range = ir::hull(range, entry.value.range());
    is_decimal |= needs_doubles(entry.value);
  }
  const auto count = static_cast<int>(entries.size());
  if (count == 1 || (range.is_point() && entries[0].present.is(1))) return {entries[0].value, 0};
  const Width of_places = width_for({0, 1.0 * count});
  const Width width = is_decimal ? Width::decimal : std::max(width_for(range), of_places);
  const double worst = greatest ? range.low : range.high;
  Few<Term> terms;
  for (const Entry& entry : entries) terms.push_back(term_of(entry, width));
  Extreme found = {fresh(width, range, count), fresh(width, {0, count - 1.0})};
  passes_[width].extreme(found.value.row()->lanes, found.place.row()->lanes,
                         Span<Term>(terms), greatest, worst, length_);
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
  const Width width = width_for({skipped.low() - count, std::max(skipped.high(), 1.0 * count)});
  Few<Term> terms;
  for (const Entry& entry : entries.first(count))
    terms.push_back(term_of({0, entry.present}, width));
  Column out = fresh(width, range, 1 + count / 2);
  passes_[width].locate(out.row()->lanes, input(skipped, width), Span<Term>(terms),
                        length_);
  return out;
}

}  // namespace killdice::vector::batch
