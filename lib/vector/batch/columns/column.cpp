#include "vector/batch/columns/column.hpp"

#include <climits>

namespace killdice::vector::batch {

void Row::forget_derived() {
  for (const Derived& each : derived) {
    if (each.row != nullptr) intrusive_ptr_release(each.row);
  }
  derived.clear();
}

double Column::in_lane(int lane) const {
  if (!row_) return constant_;
  if (row_->width == Width::bit) return flag_in(row_->as<Bits>(), lane) ? 1 : 0;
  return with_lanes_of(row_->width, [&]<class T>(T) -> double { return row_->as<T>()[lane]; });
}

void RowPool::add_rows(Width width) {
  constexpr std::size_t kAlignment = 64;
  constexpr std::size_t kRowsInSlab = 16;
  // The odd number of cache lines keeps one lane of different rows out of the same cache set.
  const std::size_t bytes = width == Width::bit ? length_ / CHAR_BIT : length_ * bytes_in(width);
  const std::size_t stride = (bytes + kUnit - 1) / kUnit * kUnit + 4 * kUnit + kAlignment;
  std::size_t size = kRowsInSlab * stride + kAlignment;
  bytes_ += size;
  if (bytes_ > most_bytes_) throw OutOfRoom{};
  // Not cleared, so that the end of a row that no level reaches costs nothing.
  void* start = slabs_.emplace_back(new std::byte[size]).get();
  std::align(kAlignment, kRowsInSlab * stride, start, size);
  Row*& free = free_[static_cast<int>(width)];
  for (std::size_t i = 0; i < kRowsInSlab; ++i) {
    free = &rows_.emplace_back(Row{.lanes = static_cast<std::byte*>(start) + i * stride,
                                   .width = width,
                                   .free = &free,
                                   .next = free});
  }
}

}  // namespace killdice::vector::batch
