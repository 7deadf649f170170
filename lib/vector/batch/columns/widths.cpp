// Measuring rows, changing their widths, and remembering what has been made of them.
#include <cstring>

#include "vector/batch/columns/columns.hpp"

namespace killdice::vector::batch {
namespace {

constexpr std::size_t kMostDerived = 48;

Interval extent_of_flags(int flagged, int lanes) {
  return {flagged == lanes ? 1.0 : 0.0, flagged > 0 ? 1.0 : 0.0};
}

/// Copies a row into another, of any width.
void copy_lanes(const Passes& passes, const Row& from, const Row& to, int length) {
  if (from.width == to.width) {
    std::memcpy(to.lanes, from.lanes, Columns::work_of(to.width, length));
  } else if (from.width == Width::bit) {
    passes[to.width].select(to.lanes, from.as<Bits>(), {nullptr, 1}, {}, length);
  } else if (to.width == Width::bit) {
    passes[from.width].operate[static_cast<int>(Operation::not_equal)](to.lanes, {from.lanes}, {},
                                                                       length);
  } else {
    passes[from.width].convert[static_cast<int>(to.width)](to.lanes, from.lanes, length);
  }
}

}  // namespace

Row::Derived* Columns::recall(Row& row, int how, double with) {
  for (Row::Derived& each : row.derived) {
    if (each.how == how && each.with == with) return &each;
  }
  return nullptr;
}

void Columns::remember(Row& row, int how, double with, const Column& made) {
  Row::Derived* entry = recall(row, how, with);
  if (entry == nullptr) {
    // Whoever asks for another width, or a list, counts on its being kept.
    if (row.derived.size() >= kMostDerived && how != kConverted && how != kListed) return;
    entry = &row.derived.emplace_back(Row::Derived{how, with, nullptr});
  }
  if (made.row() != nullptr) intrusive_ptr_add_ref(entry->row = made.row());
}

bool Columns::measure(const Column& column) {
  Row* const row = column.row();
  if (row == nullptr || row->is_measured) return false;
  const int length = length_at(row->depth);
  work_ += work_of(row->width, length) / 2;
  row->range = row->width == Width::bit
                   ? extent_of_flags(passes_.count_flags(row->as<Bits>(), length), length)
                   : passes_[row->width].extent(row->lanes, nullptr, length);
  row->is_measured = true;
  return true;
}

Interval Columns::extent(const Column& column, const Mask& mask) {
  if (column.is_uniform()) return column.range();
  const Row& row = *column.row();
  if (row.width == Width::bit) return extent_of_flags(among(mask, column).count, mask.count);
  charge(row.width);
  return passes_[row.width].extent(row.lanes, mask.flags.row()->as<Bits>(), length_);
}

Row* Columns::converted(Row& row, Width width) {
  const auto with = static_cast<double>(width);
  if (const Row::Derived* known = recall(row, kConverted, with)) return known->row;
  const int length = length_at(row.depth);
  const Column copy = make_row(width, row.range, row.depth);
  work_ += std::max(work_of(width, length), work_of(row.width, length) / 2);
  copy_lanes(passes_, row, *copy.row(), length);
  remember(row, kConverted, with, copy);
  return copy.row();
}

Column Columns::in_lanes(const Column& column) {
  if (column.row() != nullptr && column.row()->width != Width::bit) return column;
  return as_row(column, width_for(column.range()));
}

Column Columns::as_row(const Column& column, Width width) {
  Column row = column;
  if (row.row() == nullptr || row.row()->width != width) make_own(row, depth_, width, row.range());
  return row;
}

Width Columns::width_to_hold(const Column& column, const Column& incoming) {
  if (is_in_bits(column) && is_in_bits(incoming)) return Width::bit;
  if (needs_doubles(column) || needs_doubles(incoming)) return Width::decimal;
  const Width own = std::max(row_width(column), width_for(column.range()));
  if (width_for(incoming.range()) > own) measure(incoming);
  return std::max(own, width_for(incoming.range()));
}

void Columns::make_own(Column& column, int depth, Width width, Interval incoming) {
  const Row* const old = column.row();
  if (old == nullptr || old->references > 1 || old->width != width) {
    const int length = length_at(depth);
    Column own = make_row(width, column.range(), depth);
    work_ += work_of(width, length);
    if (old != nullptr) {
      copy_lanes(passes_, *old, *own.row(), length);
    } else if (width == Width::bit) {
      std::memcpy(own.row()->lanes, bits_of(column), work_of(width, length));
    } else {
      passes_[width].operate[static_cast<int>(Operation::add)](own.row()->lanes,
                                                               {nullptr, column.low()}, {}, length);
    }
    column = std::move(own);
  }
  column.row()->range = ir::hull(column.range(), incoming);
  column.row()->forget();
}

}  // namespace killdice::vector::batch
