// Included once for each target, so its guard toggles as Highway's own do.
#if defined(KILLDICE_LOOKUP_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef KILLDICE_LOOKUP_INL_H
#undef KILLDICE_LOOKUP_INL_H
#else
#define KILLDICE_LOOKUP_INL_H
#endif

#include "vector/lanes/lanes-inl.h"
#include "vector/tables/table.hpp"

HWY_BEFORE_NAMESPACE();
namespace killdice::vector::HWY_NAMESPACE {

/// An index for which a shuffle gives 0.
inline constexpr int kNoEntry = 0x80;

/// Looks up one of 16 bytes in each lane, in one instruction.
template <class T>
class Shuffle {
 public:
  HWY_INLINE Lanes<T> operator()(Lanes<T> index) const { return {find(index.a), find(index.b)}; }

#if HWY_TARGET == HWY_SCALAR
  // Highway's one-lane target has no room for a table.
  HWY_INLINE explicit Shuffle(const std::uint8_t* entries) : entries_(entries) {}

 private:
  HWY_INLINE Vector<T> find(Vector<T> index) const {
    const int entry = hn::GetLane(index);
    return hn::Set(Tag<T>(), entries_[entry % kShuffleEntries] & -int{entry < kNoEntry});
  }

  const std::uint8_t* entries_;
#else
  HWY_INLINE explicit Shuffle(const std::uint8_t* entries)
      : entries_(hn::LoadDup128(Tag<std::uint8_t>(), entries)) {}

 private:
  HWY_INLINE Vector<T> find(Vector<T> index) const {
    const auto bytes = hn::TableLookupBytesOr0(entries_, hn::BitCast(Tag<std::uint8_t>(), index));
    const Vector<T> found = hn::BitCast(Tag<T>(), bytes);
    return kWide<T> ? hn::And(found, hn::Set(Tag<T>(), 0xFF)) : found;
  }

  Vector<std::uint8_t> entries_;
#endif
};

/// Looks up each lane's index in table after table, each of `kShuffles` times 16 bytes.
template <class T, int kShuffles>
class Indices {
 public:
  HWY_INLINE explicit Indices(Lanes<T> index)
      : own_(index | Lanes<T>::all(kShuffleEntries - 1).below(index)),
        later_(index - Lanes<T>::all(kShuffleEntries)) {}

  /// A shuffle gives 0 for the indices of the others, which are negative or all ones.
  HWY_INLINE Lanes<T> in(const std::uint8_t* entries) const {
    return Shuffle<T>(entries)(own_) | later_.in(entries + kShuffleEntries);
  }

 private:
  Lanes<T> own_;
  Indices<T, kShuffles - 1> later_;
};

template <class T>
class Indices<T, 1> {
 public:
  HWY_INLINE explicit Indices(Lanes<T> index) : own_(index) {}
  HWY_INLINE Lanes<T> in(const std::uint8_t* entries) const { return Shuffle<T>(entries)(own_); }

 private:
  Lanes<T> own_;
};

/// Looks up a table that never has more than 16 entries, such as one by the men of a squad.
template <class T>
class ShortLookup {
 public:
  HWY_INLINE explicit ShortLookup(const Table& table)
      : low_(table.low.data()), high_(table.high.data()) {}

  HWY_INLINE Lanes<T> operator()(Lanes<T> index) const {
    if constexpr (kWide<T>) return low_(index) | shift_left<8>(high_(index));
    return low_(index);
  }

 private:
  Shuffle<T> low_;
  Shuffle<T> high_;
};

/// Looks up a table of up to 128 bytes, with a shuffle for each 16.
template <class T>
class Lookup {
 public:
  HWY_INLINE explicit Lookup(const Table& table)
      : first_(table.low.data()), table_(table), is_short_(table.low.size() == kShuffleEntries) {}

  HWY_INLINE Lanes<T> operator()(Lanes<T> index) const {
    return HWY_LIKELY(is_short_) ? first_(index) : chain(table_.low, index);
  }

 private:
  static HWY_INLINE Lanes<T> chain(const std::vector<std::uint8_t>& entries, Lanes<T> index) {
    const Lanes<T> sixteen = Lanes<T>::all(kShuffleEntries);
    const Lanes<T> within = index & Lanes<T>::all(kShuffleEntries - 1);
    Lanes<T> found = Shuffle<T>(entries.data())(within);
    for (std::size_t start = kShuffleEntries; start < entries.size(); start += kShuffleEntries) {
      found = index.below(sixteen).pick(found, Shuffle<T>(&entries[start])(within));
      index -= sixteen;
    }
    return found;
  }

  Shuffle<T> first_;
  const Table& table_;
  bool is_short_;
};

}  // namespace killdice::vector::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
