// Included once for each target, so its guard toggles as Highway's own do.
#if defined(KILLDICE_ROWS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef KILLDICE_ROWS_INL_H
#undef KILLDICE_ROWS_INL_H
#else
#define KILLDICE_ROWS_INL_H
#endif

#include <hwy/aligned_allocator.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <limits>
#include <span>
#include <vector>

#include "vector/lanes/lookup-inl.h"

// A kernel keeps each field of its trials in a *row*, one lane a trial, and plays each phase as a
// short *pass* along a few rows. A row's length never depends on the vector width, and dice
// are thrown or skipped for a whole row, so every instruction set uses the same random numbers.
//
// A store to a row may alias anything, so a pass first copies what it needs into local constants.
HWY_BEFORE_NAMESPACE();
namespace killdice::vector::HWY_NAMESPACE {

/// Rows are a multiple of this long: one step on the widest vectors.
inline constexpr std::size_t kRowUnit = 128;
/// Starting a pass mostly costs more than missing the first-level cache, so rows are as long as a
/// `Counter` can count.
inline constexpr std::size_t kLongestRow = 1920;

/// A row has this many lanes to spare, for a vector that begins at any lane. They also keep the
/// same lane of different rows out of the same cache set.
inline constexpr std::size_t kOverrun = 64;

constexpr std::size_t row_length_for(std::uint64_t trials) {
  return std::min<std::uint64_t>(kLongestRow, (trials + kRowUnit - 1) / kRowUnit * kRowUnit);
}

template <class T>
struct Row {
  T* data = nullptr;

  HWY_INLINE Lanes<T> operator[](std::size_t lane) const {
    const T* const step = data + lane;
    return {hn::Load(Tag<T>(), step), hn::Load(Tag<T>(), step + kVectorLanes<T>)};
  }
  HWY_INLINE void set(std::size_t lane, Lanes<T> value) const {
    T* const step = data + lane;
    hn::Store(value.a, Tag<T>(), step);
    hn::Store(value.b, Tag<T>(), step + kVectorLanes<T>);
  }
  HWY_INLINE void add(std::size_t lane, Lanes<T> value) const { set(lane, (*this)[lane] + value); }
  /// Sets only the lanes that have the flag.
  HWY_INLINE void set_if(std::size_t lane, Lanes<T> flag, Lanes<T> value) const {
    set(lane, flag.pick(value, (*this)[lane]));
  }
  /// Fills the lanes from `first` to `end`, and perhaps a few of the `kOverrun` after them.
  HWY_INLINE void fill(std::size_t first, std::size_t end, int value) const {
    const Vector<T> all = hn::Set(Tag<T>(), value);
    T* const lanes = data;
    for (; first < end; first += kVectorLanes<T>) hn::StoreU(all, Tag<T>(), lanes + first);
  }
  /// The same memory as lanes of another size.
  template <class Other>
  HWY_INLINE Row<Other> as() const {
    return {reinterpret_cast<Other*>(data)};
  }
};

/// Counts the flags of one pass.
template <class T>
struct Counter {
#if HWY_TARGET == HWY_SCALAR
  // One lane takes more steps along a row than a byte can count.
  std::size_t count;

  static HWY_INLINE Counter none() { return {0}; }
  HWY_INLINE void add(Lanes<T> flag) {
    count += (hn::GetLane(flag.a) & 1) + (hn::GetLane(flag.b) & 1);
  }
  HWY_INLINE std::size_t total() const { return count; }
#else
  static_assert(kLongestRow / kVectorLanes<T> <= kMostInByte);
  Vector<T> counts;

  static HWY_INLINE Counter none() { return {hn::Zero(Tag<T>())}; }
  HWY_INLINE void add(Lanes<T> flag) { counts = hn::Sub(counts, hn::Add(flag.a, flag.b)); }
  HWY_INLINE std::size_t total() const {
    const auto sums = hn::SumsOf8(hn::BitCast(Tag<std::uint8_t>(), counts));
    return hn::GetLane(hn::SumOfLanes(Tag<std::uint64_t>(), sums));
  }
#endif
};

/// The least and the greatest number in a row.
struct Extent {
  int low;
  int high;
};

/// The least of `lows` and the greatest of `highs`.
template <class T>
HWY_INLINE Extent extent_of(Vector<T> lows, Vector<T> highs) {
  // Highway has no minimum across bytes, but the compiler finds one for this loop.
  HWY_ALIGN std::array<T, kStep<T>> both;
  Row<T>{both.data()}.set(0, {lows, highs});
  T low = kAllOnes<T>;
  T high = 0;
  for (std::size_t lane = 0; lane < kVectorLanes<T>; ++lane) {
    low = std::min(low, both[lane]);
    high = std::max(high, both[kVectorLanes<T> + lane]);
  }
  return {low, high};
}

/// The first lane of each step along a row, for a range-based loop, and the simplest passes.
template <class T>
struct Pass {
  std::size_t length;

  struct Position {
    std::size_t lane;
    HWY_INLINE std::size_t operator*() const { return lane; }
    HWY_INLINE void operator++() { lane += kStep<T>; }
    HWY_INLINE bool operator!=(Position other) const { return lane != other.lane; }
  };
  HWY_INLINE Position begin() const { return {0}; }
  HWY_INLINE Position end() const { return {length}; }

  void fill(Row<T> row, int value) const {
    const Lanes<T> all = Lanes<T>::all(value);
    for (const std::size_t i : *this) row.set(i, all);
  }

  /// Whether any lane is above 0, and whether every lane is.
  bool any(Row<T> row) const {
    for (const std::size_t i : *this) {
      if ((~row[i].is_zero()).any()) return true;
    }
    return false;
  }
  bool all_positive(Row<T> row) const {
    if (row[0].is_zero().any()) return false;  // which it usually is, if any lane is 0
    Lanes<T> lowest = row[0];
    for (const std::size_t i : *this) lowest = least(lowest, row[i]);
    return !lowest.is_zero().any();
  }

  std::size_t count(Row<T> flags) const {
    auto flagged = Counter<T>::none();
    for (const std::size_t i : *this) flagged.add(flags[i]);
    return flagged.total();
  }

  /// Of a row that has a lane above 0.
  int least_positive(Row<T> row) const {
    const Lanes<T> one = Lanes<T>::all(1);
    Lanes<T> lows = Lanes<T>::all(kAllOnes<T>);
    for (const std::size_t i : *this) lows = least(lows, row[i] - one);  // 0 wraps round, and loses
    return extent_of<T>(hn::Min(lows.a, lows.b), lows.a).low + 1;
  }

  Extent extent(Row<T> row) const {
    Vector<T> lows = row[0].a;
    Vector<T> highs = lows;
    for (const std::size_t i : *this) {
      const Lanes<T> values = row[i];
      lows = hn::Min(lows, hn::Min(values.a, values.b));
      highs = hn::Max(highs, hn::Max(values.a, values.b));
    }
    return extent_of<T>(lows, highs);
  }
};

/// Owns the rows of one block of trials.
template <class T>
class Rows {
 public:
  /// No pass may be longer than `capacity`.
  explicit Rows(std::size_t capacity) : stride_(capacity + kOverrun) {}

  /// A new row of zeros.
  Row<T> make() {
    if (made_ % kRowsPerSlab == 0) {
      slabs_.push_back(hwy::AllocateAligned<T>(kRowsPerSlab * stride_));
      if (!slabs_.back()) throw std::bad_alloc();
    }
    T* const data = slabs_.back().get() + made_++ % kRowsPerSlab * stride_;
    std::memset(data, 0, stride_ * sizeof(T));
    return {data};
  }

  std::vector<Row<T>> make(std::size_t count) {
    std::vector<Row<T>> rows(count);
    for (Row<T>& row : rows) row = make();
    return rows;
  }

 private:
  /// One slab serves most blocks, and the allocator keeps it for the next. Many small ones go back
  /// to the system, and every block then pays for their pages anew.
  static constexpr std::size_t kRowsPerSlab = 512;

  std::size_t stride_;
  std::size_t made_ = 0;
  std::vector<hwy::AlignedFreeUniquePtr<T[]>> slabs_;
};

/// The few lanes of a row that need scalar code. They are too many for a branch to be predicted, so
/// both noting and listing them are free of branches.
class Stragglers {
 public:
  /// A pass counts in `noted`, from 0, the runs of lanes that have a flag.
  template <class T>
  HWY_INLINE void note(std::size_t& noted, std::size_t first_lane, Lanes<T> flag) {
    if constexpr (kStep<T> <= std::numeric_limits<std::uint64_t>::digits) {
      note_bits(noted, first_lane, bits_of<T>(flag.a) | bits_of<T>(flag.b) << kVectorLanes<T>);
    } else {
      note_bits(noted, first_lane, bits_of<T>(flag.a));
      note_bits(noted, first_lane + kVectorLanes<T>, bits_of<T>(flag.b));
    }
  }

  /// The lanes noted, in an order that depends on the vector width.
  HWY_INLINE std::span<const std::uint16_t> lanes(std::size_t noted) {
    for (std::size_t next = 0; next < noted; ++next) {
      const std::uint64_t bits = bits_[next];
      note_bits(noted, lanes_[next], bits & (bits - 1));
      lanes_[next] += std::countr_zero(bits);
    }
    return {lanes_.data(), noted};
  }

 private:
  HWY_INLINE void note_bits(std::size_t& noted, std::size_t first_lane, std::uint64_t bits) {
    lanes_[noted] = static_cast<std::uint16_t>(first_lane);
    bits_[noted] = bits;
    noted += bits != 0;
  }

  std::array<std::uint64_t, kLongestRow + 1> bits_;
  std::array<std::uint16_t, kLongestRow + 1> lanes_;
};

}  // namespace killdice::vector::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
