#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <boost/smart_ptr/intrusive_ptr.hpp>
#include <cmath>
#include <cstddef>
#include <deque>
#include <memory>
#include <utility>
#include <vector>

#include "vector/batch/passes/passes.hpp"

namespace killdice::vector::batch {

template <class Counted>
using Ref = boost::intrusive_ptr<Counted>;

/// A number in each lane of one level. It is changed only by whoever has the sole reference.
struct Row {
  void* lanes = nullptr;
  /// It holds in every lane, the idle ones too.
  Interval range{};
  int references = 0;
  int depth = 0;
  Width width = Width::byte;
  /// Goes up whenever its lanes change.
  std::uint32_t stamp = 0;
  /// Whether `range` is as narrow as it can be.
  bool is_measured = false;
  /// What has been worked out from it alone, so that asking again takes no pass.
  struct Derived {
    /// What was done, and with what constant.
    int how;
    double with;
    /// Null if it was not thought worth keeping. This holds a reference.
    Row* row;
  };
  std::vector<Derived> derived{};
  /// The head of its list of free rows, and its next in that list.
  Row** free = nullptr;
  Row* next = nullptr;

  template <class T>
  T* as() const {
    return static_cast<T*>(lanes);
  }
  /// Whoever changes the lanes calls this.
  void forget() {
    is_measured = false;
    ++stamp;
    if (!derived.empty()) forget_derived();
  }
  void forget_derived();
};

void give_back(Row* row);
inline void intrusive_ptr_add_ref(Row* row) { ++row->references; }
inline void intrusive_ptr_release(Row* row) {
  if (--row->references == 0) give_back(row);
}

/// A number for each lane: a row, or one constant for all.
class Column {
 public:
  Column() = default;
  Column(double constant) : constant_(constant) {}  // NOLINT(google-explicit-constructor)
  explicit Column(Row* row) : row_(row) {}

  /// Null for a constant.
  Row* row() const { return row_.get(); }
  Interval range() const { return row_ ? row_->range : Interval{constant_, constant_}; }
  double low() const { return row_ ? row_->range.low : constant_; }
  double high() const { return row_ ? row_->range.high : constant_; }
  /// Whether all lanes are known to have one number, and whether it is this one.
  bool is_uniform() const { return !row_ || row_->range.is_point(); }
  bool is(double number) const { return low() == number && high() == number; }
  bool is_same_as(const Column& other) const {
    return row_ == other.row_ && (row_ || constant_ == other.constant_);
  }

  double in_lane(int lane) const;

 private:
  Ref<Row> row_;
  double constant_ = 0;
};

/// The narrowest for whole numbers of this range.
inline Width width_for(Interval range) {
  const double size = std::max(range.high, -1 - range.low);
  if (size <= kLargestByte) return Width::byte;
  if (size <= std::numeric_limits<std::int16_t>::max()) return Width::word;
  return size <= std::numeric_limits<std::int32_t>::max() ? Width::dword : Width::decimal;
}

/// Whether it is not known to be whole.
inline bool needs_doubles(const Column& column) {
  if (column.row() != nullptr) return column.row()->width == Width::decimal;
  const double constant = column.low();
  return !(std::abs(constant) <= std::numeric_limits<std::int32_t>::max()) ||
         constant != static_cast<std::int32_t>(constant);
}

inline bool is_in_bits(const Column& column) {
  return column.row() != nullptr ? column.row()->width == Width::bit : column.is(0) || column.is(1);
}

/// The width that its own lanes have, or would have as numbers.
inline Width row_width(const Column& column) {
  return column.row() == nullptr || is_in_bits(column) ? Width::byte : column.row()->width;
}

/// Calls `use` with a zero of the lanes' type, which are not bits.
template <class Use>
decltype(auto) with_lanes_of(Width width, const Use& use) {
  if (width == Width::byte) return use(std::int8_t{});
  if (width == Width::word) return use(std::int16_t{});
  if (width == Width::dword) return use(std::int32_t{});
  return use(double{});
}

/// For scalar code that goes up a row with gaps. Rows of doubles do not stay in the cache, and the
/// processor does not see that pattern by itself.
template <class T>
T load_ahead(const T* lane) {
  constexpr int kLanesAhead = 96;
  if constexpr (sizeof(T) == sizeof(double)) __builtin_prefetch(lane + kLanesAhead);
  return *lane;
}

/// A batch needs more memory than it may have.
struct OutOfRoom {};

/// Hands out rows, the last one freed first, which is the likeliest to be in the cache. It may
/// serve one block after another, since new memory takes longer to touch than a batch does to play.
class RowPool {
 public:
  explicit RowPool(std::size_t most_bytes) : most_bytes_(most_bytes) {}

  /// Throws OutOfRoom.
  Row* take(std::size_t bytes) {
    const int size = std::bit_width(bytes - 1);
    Row*& free = free_[size];
    if (free == nullptr) add_rows(size);
    return std::exchange(free, free->next);
  }

  std::size_t rows() const { return rows_.size(); }
  std::size_t bytes() const { return bytes_; }
  /// The most that has been in use at once, of each size, with no room to spare.
  std::size_t bytes_asked_for() const { return asked_for_; }

 private:
  void add_rows(int size);

  std::size_t most_bytes_;
  std::size_t bytes_ = 0;
  std::size_t asked_for_ = 0;
  /// By the power of two that their bytes come to.
  std::array<Row*, 32> free_{};
  std::deque<Row> rows_;
  std::vector<std::unique_ptr<std::byte[]>> slabs_;
};

}  // namespace killdice::vector::batch
