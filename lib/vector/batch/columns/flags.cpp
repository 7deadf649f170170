// Flags, and choosing by them.
#include "vector/batch/columns/columns.hpp"

namespace killdice::vector::batch {

Column Columns::select_flags(const Column& flags, const Column& yes, const Column& no) {
  if (flags.is_uniform()) return flags.low() != 0 ? yes : no;
  if (yes.is_same_as(no) || (yes.is_uniform() && no.is(yes.low()))) return yes;
  if (yes.is(1) && no.is(0)) return flags;
  Column out = fresh(Width::bit, {0, 1});
  passes_.select_flags(out.row()->as<Bits>(), bits_of(flags), bits_of(yes), bits_of(no), length_);
  return out;
}

Mask Columns::among(const Mask& mask, const Column& flags, bool wanted) {
  if (flags.is_uniform()) return (flags.low() != 0) == wanted ? mask : Mask{};
  Mask kept = {fresh(Width::bit, {0, 1}, 2)};
  Bits* const out = kept.flags.row()->as<Bits>();
  const Bits* const own = mask.flags.row()->as<Bits>();
  passes_.select_flags(out, bits_of(flags), wanted ? own : bits_of(0), wanted ? bits_of(0) : own,
                       length_);
  kept.count = passes_.count_flags(out, length_);
  return kept;
}

Column Columns::select(const Column& flags, const Column& yes, const Column& no) {
  if (flags.is_uniform()) return flags.low() != 0 ? yes : no;
  const Interval range = ir::hull(yes.range(), no.range());
  if (range.is_point() || yes.is_same_as(no)) return yes;
  if (is_in_bits(yes) && is_in_bits(no)) return select_flags(flags, yes, no);
  const Width width = needs_doubles(yes) || needs_doubles(no) ? Width::decimal : width_for(range);
  Column out = fresh(width, range);
  passes_[width].select(out.row()->lanes, bits_of(flags), input(yes, width), input(no, width),
                        length_);
  return out;
}

Column Columns::no_wider_than(Width width, const Column& value, const Column& flags) {
  if (value.is_uniform() || needs_doubles(value) || width_for(value.range()) <= width) return value;
  const Mask lanes = among(all_lanes(), flags);
  return lanes.count == 0 ? value.low() : clamp(value, extent(value, lanes));
}

void Columns::overwrite(const Column& flags, const Column& given, Column& no) {
  const Column yes = no_wider_than(std::max(row_width(no), width_for(no.range())), given, flags);
  Row* const row = no.row();
  const bool fits = row != nullptr && row->references == 1 && !flags.is_uniform() &&
                    row->width != Width::bit &&
                    (row->width == Width::decimal ||
                     (!needs_doubles(yes) && width_for(yes.range()) <= row->width));
  if (!fits) {
    no = select(flags, yes, no);
    return;
  }
  charge(row->width);
  passes_[row->width].select(row->lanes, bits_of(flags), input(yes, row->width), {row->lanes},
                             length_);
  row->range = ir::hull(row->range, yes.range());
  row->forget();
}

}  // namespace killdice::vector::batch
