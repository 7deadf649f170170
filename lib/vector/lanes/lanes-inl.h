// Included once for each target, so its guard toggles as Highway's own do.
#if defined(KILLDICE_LANES_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef KILLDICE_LANES_INL_H
#undef KILLDICE_LANES_INL_H
#else
#define KILLDICE_LANES_INL_H
#endif

#include <hwy/highway.h>

#include <array>
#include <cstdint>
#include <cstring>
#include <limits>

#include "vector/tables/table.hpp"

// Arithmetic on many trials at once. `T` is the lane: a byte, or 16 bits for a scenario that counts
// past a byte. A *flag* is a lane of all ones for yes, and of zeros for no.
HWY_BEFORE_NAMESPACE();
namespace killdice::vector::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

template <class T>
using Tag = hn::ScalableTag<T>;
template <class T>
inline constexpr std::size_t kStep = hn::MaxLanes(Tag<T>());
template <class T>
inline constexpr bool kWide = sizeof(T) > 1;
template <class T>
inline constexpr int kAllOnes = std::numeric_limits<T>::max();

/// One vector: a number or a flag for each of `kStep<T>` trials.
template <class T>
struct Lanes {
  hn::Vec<Tag<T>> raw;

  static HWY_INLINE Lanes all(int value) { return {hn::Set(Tag<T>(), static_cast<T>(value))}; }
  static HWY_INLINE Lanes zero() { return {hn::Zero(Tag<T>())}; }

  HWY_INLINE Lanes operator+(Lanes other) const { return {hn::Add(raw, other.raw)}; }
  HWY_INLINE Lanes operator-(Lanes other) const { return {hn::Sub(raw, other.raw)}; }
  HWY_INLINE Lanes operator&(Lanes other) const { return {hn::And(raw, other.raw)}; }
  HWY_INLINE Lanes operator|(Lanes other) const { return {hn::Or(raw, other.raw)}; }
  HWY_INLINE Lanes operator~() const { return {hn::Not(raw)}; }
  HWY_INLINE Lanes operator<<(int bits) const { return {hn::ShiftLeftSame(raw, bits)}; }
  HWY_INLINE Lanes operator>>(int bits) const { return {hn::ShiftRightSame(raw, bits)}; }
  HWY_INLINE void operator+=(Lanes other) { *this = *this + other; }
  HWY_INLINE void operator-=(Lanes other) { *this = *this - other; }
  HWY_INLINE void operator|=(Lanes other) { *this = *this | other; }

  /// These lanes, with 0 where the flag is set.
  HWY_INLINE Lanes unless(Lanes flag) const { return {hn::AndNot(flag.raw, raw)}; }
  /// These lanes, with one more or one fewer where the flag is set.
  HWY_INLINE Lanes plus_one_if(Lanes flag) const { return *this - flag; }
  HWY_INLINE Lanes minus_one_if(Lanes flag) const { return *this + flag; }
  /// Sums and differences that stop at the ends of the lane's range.
  HWY_INLINE Lanes plus_capped(Lanes other) const { return {hn::SaturatedAdd(raw, other.raw)}; }
  HWY_INLINE Lanes minus_floored(Lanes other) const { return {hn::SaturatedSub(raw, other.raw)}; }

  HWY_INLINE Lanes equals(Lanes other) const {
    return {hn::VecFromMask(Tag<T>(), hn::Eq(raw, other.raw))};
  }
  HWY_INLINE Lanes is_zero() const { return equals(zero()); }
  HWY_INLINE Lanes at_least(Lanes other) const { return equals({hn::Max(raw, other.raw)}); }
  /// One instruction, because it is signed: in byte lanes, only for numbers to `kMostCompared`.
  HWY_INLINE Lanes below(Lanes other) const {
    const hn::RebindToSigned<Tag<T>> as_signed;
    const auto less = hn::Lt(hn::BitCast(as_signed, raw), hn::BitCast(as_signed, other.raw));
    return {hn::BitCast(Tag<T>(), hn::VecFromMask(as_signed, less))};
  }
  /// For numbers to `kMostCompared`.
  HWY_INLINE Lanes is_positive() const { return zero().below(*this); }

  /// For a flag: `yes` where it is set, and `no` elsewhere.
  HWY_INLINE Lanes pick(Lanes yes, Lanes no) const {
    return {hn::IfVecThenElse(raw, yes.raw, no.raw)};
  }
  /// For a flag: 1 or 0.
  HWY_INLINE Lanes as_number() const { return zero() - *this; }
  /// For a flag: whether any lane has it, and a bit for each lane.
  HWY_INLINE bool any() const { return !hn::AllFalse(Tag<T>(), hn::MaskFromVec(raw)); }
  HWY_INLINE std::uint64_t bits() const {
    std::uint64_t packed = 0;
    hn::StoreMaskBits(Tag<T>(), hn::MaskFromVec(raw), reinterpret_cast<std::uint8_t*>(&packed));
    return packed;
  }

  HWY_INLINE std::array<T, kStep<T>> unpack() const {
    std::array<T, kStep<T>> values;
    hn::StoreU(raw, Tag<T>(), values.data());
    return values;
  }
  /// The sum of lanes that each hold less than 256.
  HWY_INLINE std::uint64_t total() const {
#if HWY_TARGET == HWY_SCALAR
    return hn::GetLane(raw);
#else
    const auto sums = hn::SumsOf8(hn::BitCast(Tag<std::uint8_t>(), raw));
    return hn::GetLane(hn::SumOfLanes(Tag<std::uint64_t>(), sums));
#endif
  }
};

template <class T>
HWY_INLINE Lanes<T> least(Lanes<T> a, Lanes<T> b) {
  return {hn::Min(a.raw, b.raw)};
}

template <class T>
HWY_INLINE Lanes<T> most(Lanes<T> a, Lanes<T> b) {
  return {hn::Max(a.raw, b.raw)};
}

/// An index for which a shuffle gives 0.
inline constexpr int kNoEntry = 0x80;

/// Looks up one of 16 bytes in each lane, in one instruction.
template <class T>
class Shuffle {
 public:
#if HWY_TARGET == HWY_SCALAR
  // Highway's one-lane target has no room for a table.
  HWY_INLINE explicit Shuffle(const std::uint8_t* entries) : entries_(entries) {}
  HWY_INLINE Lanes<T> operator()(Lanes<T> index) const {
    const int entry = hn::GetLane(index.raw);
    return Lanes<T>::all(entries_[entry % kShuffleEntries] & -int{entry < kNoEntry});
  }

 private:
  const std::uint8_t* entries_;
#else
  HWY_INLINE explicit Shuffle(const std::uint8_t* entries)
      : entries_(hn::LoadDup128(Tag<std::uint8_t>(), entries)) {}
  HWY_INLINE Lanes<T> operator()(Lanes<T> index) const {
    const auto bytes =
        hn::TableLookupBytesOr0(entries_, hn::BitCast(Tag<std::uint8_t>(), index.raw));
    const Lanes<T> found = {hn::BitCast(Tag<T>(), bytes)};
    return kWide<T> ? found & Lanes<T>::all(0xFF) : found;
  }

 private:
  hn::Vec<Tag<std::uint8_t>> entries_;
#endif
};

/// Looks up a table of up to 128 entries, with a shuffle for each 16.
template <class T>
class Lookup {
 public:
  HWY_INLINE explicit Lookup(const Table& table)
      : first_(table.low.data()),
        low_(table.low.data()),
        high_(table.high.data()),
        size_(static_cast<int>(table.low.size())) {}

  HWY_INLINE Lanes<T> operator()(Lanes<T> index) const {
    if constexpr (kWide<T>) return chain(low_, index) | chain(high_, index) << 8;
    return HWY_LIKELY(size_ == kShuffleEntries) ? first_(index) : chain(low_, index);
  }

 private:
  HWY_INLINE Lanes<T> chain(const std::uint8_t* entries, Lanes<T> index) const {
    const Lanes<T> sixteen = Lanes<T>::all(kShuffleEntries);
    const Lanes<T> within = index & Lanes<T>::all(kShuffleEntries - 1);
    Lanes<T> found = Shuffle<T>(entries)(within);
    for (int start = kShuffleEntries; start < size_; start += kShuffleEntries) {
      found = index.below(sixteen).pick(found, Shuffle<T>(entries + start)(within));
      index -= sixteen;
    }
    return found;
  }

  Shuffle<T> first_;
  const std::uint8_t* low_;
  const std::uint8_t* high_;
  int size_;
};

}  // namespace killdice::vector::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
