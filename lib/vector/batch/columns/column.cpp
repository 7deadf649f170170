#include "vector/batch/columns/column.hpp"

namespace killdice::vector::batch {

void Row::forget_derived() {
  for (const Derived& each : derived) {
    if (each.row != nullptr) intrusive_ptr_release(each.row);
  }
  derived.clear();
}

void give_back(Row* row) {
  row->forget();
  row->next = std::exchange(*row->free, row);
}

double Column::in_lane(int lane) const {
  if (!row_) return constant_;
  if (row_->width == Width::bit) return flag_in(row_->as<Bits>(), lane) ? 1 : 0;
  return with_lanes_of(row_->width, [&]<class T>(T) -> double { return row_->as<T>()[lane]; });
}

void RowPool::add_rows(int size) {
  constexpr std::size_t kLine = 64;
  // A Row is smaller in WebAssembly, which must run out of room at the same point.
  constexpr std::size_t kRoomForRow = 96;
  constexpr std::size_t kSlab = 1 << 13;
  // The odd number of cache lines keeps one lane of different rows out of the same cache set.
  const std::size_t stride = std::max<std::size_t>(std::size_t{1} << size, kUnit) + kUnit + kLine;
  const std::size_t count = std::max<std::size_t>(kSlab / stride, 1);
  std::size_t room = count * stride + kLine;
  if (bytes_ + room > most_bytes_) throw OutOfRoom{};
  bytes_ += room + count * kRoomForRow;
  asked_for_ += count << size;
  void* start = slabs_.emplace_back(new std::byte[room]).get();
  std::align(kLine, count * stride, start, room);
  Row*& free = free_[size];
  for (std::size_t i = 0; i < count; ++i) {
    free = &rows_.emplace_back(
        Row{.lanes = static_cast<std::byte*>(start) + i * stride, .free = &free, .next = free});
  }
}

}  // namespace killdice::vector::batch
