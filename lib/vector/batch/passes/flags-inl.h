// Included once for each target, so its guard toggles as Highway's own do.
#if defined(KILLDICE_BATCH_FLAGS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef KILLDICE_BATCH_FLAGS_INL_H
#undef KILLDICE_BATCH_FLAGS_INL_H
#else
#define KILLDICE_BATCH_FLAGS_INL_H
#endif

#include "vector/batch/passes/strips-inl.h"

// The passes that make flags, or go by them.
HWY_BEFORE_NAMESPACE();
namespace killdice::vector::HWY_NAMESPACE::flags {

using namespace strips;  // NOLINT(google-build-using-namespace)
using batch::Interval;
using batch::Operation;

template <Operation kOperation, class T>
struct Compare {
  template <class A, class B>
  static HWY_INLINE void run(Bits* out, std::size_t length, const A a, const B b) {
    constexpr bool kIsOpposite =
        kOperation == Operation::at_most || kOperation == Operation::not_equal;
    for (std::size_t first = 0; first < length; first += kLanesInBits) {
      Bits word = 0;
      for (std::size_t at = 0; at < kLanesInBits; at += kStripLanes<T>) {
        const Strip<T> x = a[first + at];
        const Strip<T> y = b[first + at];
        for (std::size_t i = 0; i < kVectors<T>; ++i) {
          const auto holds = kOperation == Operation::less      ? hn::Lt(x[i], y[i])
                             : kOperation == Operation::at_most ? hn::Lt(y[i], x[i])
                                                                : hn::Eq(x[i], y[i]);
          word |= bits_of_mask<T>(holds) << (at + i * kVectorLanes<T>);
        }
      }
      *out++ = kIsOpposite ? ~word : word;
    }
  }
};

template <Operation kOperation, class T>
void compare(void* out, Input a, Input b, int length) {
  with_readers<Compare<kOperation, T>, T>(a, b, static_cast<Bits*>(out), length);
}

template <class T>
struct Select {
  template <class A, class B>
  static HWY_INLINE void run(void* out, const Bits* flags, std::size_t length, const A a,
                             const B b) {
    for (std::size_t at = 0; at < length; at += kStripLanes<T>) {
      const Strip<T> yes = a[at];
      Strip<T> lanes = b[at];
      for (std::size_t i = 0; i < kVectors<T>; ++i)
        lanes[i] = hn::IfThenElse(mask_at<T>(flags, at + i * kVectorLanes<T>), yes[i], lanes[i]);
      lanes.store(out, at);
    }
  }
};

template <class T>
void select(void* out, const Bits* flags, Input yes, Input no, int length) {
  with_readers<Select<T>, T>(yes, no, out, flags, length);
}

template <class T>
Interval extent(const void* row, const Bits* flags, int length) {
  Strip<T> lows = Strip<T>::all(std::numeric_limits<T>::max());
  Strip<T> highs = Strip<T>::all(std::numeric_limits<T>::lowest());
  for (std::size_t at = 0; at < static_cast<std::size_t>(length); at += kStripLanes<T>) {
    const Strip<T> lanes = Strip<T>::load(row, at);
    for (std::size_t i = 0; i < kVectors<T>; ++i) {
      const Vector<T> low = hn::Min(lows[i], lanes[i]);
      const Vector<T> high = hn::Max(highs[i], lanes[i]);
      if (flags == nullptr) {
        lows[i] = low;
        highs[i] = high;
      } else {
        const auto counts = mask_at<T>(flags, at + i * kVectorLanes<T>);
        lows[i] = hn::IfThenElse(counts, low, lows[i]);
        highs[i] = hn::IfThenElse(counts, high, highs[i]);
      }
    }
  }
  // Highway has no minimum across bytes, but the compiler finds one for this loop.
  HWY_ALIGN std::array<T, 2 * kStripLanes<T>> both;
  lows.store(both.data(), 0);
  highs.store(both.data(), kStripLanes<T>);
  T low = both.front();
  T high = both.back();
  for (std::size_t lane = 0; lane < kStripLanes<T>; ++lane) {
    low = std::min(low, both[lane]);
    high = std::max(high, both[kStripLanes<T> + lane]);
  }
  return {static_cast<double>(low), static_cast<double>(high)};
}

inline void select_flags(Bits* out, const Bits* flags, const Bits* yes, const Bits* no,
                         int length) {
  // A row of flags has room to be taken in whole vectors.
  const Tag<Bits> tag;
  for (std::size_t at = 0; at * kLanesInBits < static_cast<std::size_t>(length);
       at += kVectorLanes<Bits>) {
    const Vector<Bits> which = hn::Load(tag, flags + at);
    hn::Store(
        hn::Or(hn::And(which, hn::Load(tag, yes + at)), hn::AndNot(which, hn::Load(tag, no + at))),
        tag, out + at);
  }
}

inline int count_flags(const Bits* flags, int length) {
  int count = 0;
  for (const Bits* const end = flags + length / kLanesInBits; flags != end; flags += 2)
    count += static_cast<int>(hwy::PopCount(flags[0]) + hwy::PopCount(flags[1]));
  return count;
}

/// The codes of one word's lanes.
struct Codes {
  static constexpr std::size_t kStrips = kLanesInBits / kStripLanes<std::int8_t>;
  Strip<std::int8_t> strips[kStrips];

  HWY_INLINE Codes(const std::int8_t* row, std::size_t word) {
    for (std::size_t i = 0; i < kStrips; ++i)
      strips[i] = Strip<std::int8_t>::load(row, word * kLanesInBits + i * kStripLanes<std::int8_t>);
  }

  HWY_INLINE Bits those_with(Vector<std::int8_t> code) const {
    Bits word = 0;
    std::size_t lane = 0;
    for (const Strip<std::int8_t>& strip : strips) {
      for (std::size_t i = 0; i < kVectors<std::int8_t>; ++i, lane += kVectorLanes<std::int8_t>)
        word |= bits_of_mask<std::int8_t>(hn::Eq(strip[i], code)) << lane;
    }
    return word;
  }
};

inline void pick_flags(Bits* out, const std::int8_t* codes, int first,
                       std::span<const Bits* const> rows, int length) {
  const Vector<std::int8_t> one = hn::Set(Tag<std::int8_t>(), 1);
  for (std::size_t word = 0; word < static_cast<std::size_t>(length) / kLanesInBits; ++word) {
    const Codes own(codes, word);
    Vector<std::int8_t> code = hn::Set(Tag<std::int8_t>(), static_cast<std::int8_t>(first));
    Bits picked = 0;
    for (const Bits* row : rows) {
      picked |= own.those_with(code) & row[word];
      code = hn::Add(code, one);
    }
    out[word] = picked;
  }
}

inline void put_flags(std::span<void* const> rows, const std::int8_t* codes, int first,
                      const Bits* flags, const Bits* value, int length) {
  const Vector<std::int8_t> one = hn::Set(Tag<std::int8_t>(), 1);
  for (std::size_t word = 0; word < static_cast<std::size_t>(length) / kLanesInBits; ++word) {
    const Bits active = flags[word];
    const Bits fresh = value[word];
    const Codes own(codes, word);
    Vector<std::int8_t> code = hn::Set(Tag<std::int8_t>(), static_cast<std::int8_t>(first));
    for (void* const row : rows) {
      if (row != nullptr) {
        Bits& bits = static_cast<Bits*>(row)[word];
        bits ^= (bits ^ fresh) & own.those_with(code) & active;
      }
      code = hn::Add(code, one);
    }
  }
}

/// Numbers by bit slicing: a vector of flags for each binary digit, so that one operation serves
/// all the lanes of that vector.
template <std::size_t kDigits>
struct Sliced {
  static constexpr std::size_t kLanes = kVectorLanes<Bits> * kLanesInBits;
  Vector<Bits> digits[kDigits];

  HWY_INLINE Sliced() {
    for (Vector<Bits>& digit : digits) digit = hn::Zero(Tag<Bits>());
  }

  HWY_INLINE void add(Vector<Bits> carry) {
    for (Vector<Bits>& digit : digits) {
      const Vector<Bits> next = hn::And(digit, carry);
      digit = hn::Xor(digit, carry);
      carry = next;
    }
  }

  template <class T>
  HWY_INLINE void store(T* out, std::size_t lanes) const {
    HWY_ALIGN Bits words[kDigits][kVectorLanes<Bits>];
    for (std::size_t digit = 0; digit < kDigits; ++digit)
      hn::Store(digits[digit], Tag<Bits>(), words[digit]);
    for (std::size_t lane = 0; lane < lanes; lane += kVectorLanes<T>) {
      Vector<T> number = hn::Zero(Tag<T>());
      for (std::size_t digit = kDigits; digit-- > 0;) {
        const Vector<T> is_set = hn::VecFromMask(Tag<T>(), mask_at<T>(words[digit], lane));
        number = hn::Sub(hn::Add(number, number), is_set);
      }
      hn::Store(number, Tag<T>(), out + lane);
    }
  }
};

/// The first flagged row's place is the number of rows that leave a lane with no flag so far.
template <class T, bool kFirst, std::size_t kDigits>
HWY_INLINE void count_in(void* out, std::span<const Bits* const> rows, std::size_t length) {
  using Counter = Sliced<kDigits>;
  for (std::size_t at = 0; at < length; at += Counter::kLanes) {
    Counter counter;
    Vector<Bits> has_none = hn::Not(hn::Zero(Tag<Bits>()));
    for (const Bits* row : rows) {
      const Vector<Bits> own = hn::Load(Tag<Bits>(), row + at / kLanesInBits);
      has_none = hn::AndNot(own, has_none);
      counter.add(kFirst ? has_none : own);
    }
    counter.store(static_cast<T*>(out) + at, std::min(Counter::kLanes, length - at));
  }
}

template <class T, bool kFirst>
void count(void* out, std::span<const Bits* const> rows, int length) {
  if constexpr (sizeof(T) == 1) {
    const int digits = std::bit_width(rows.size());
    if (digits <= 3) return count_in<T, kFirst, 3>(out, rows, length);
    if (digits == 4) return count_in<T, kFirst, 4>(out, rows, length);
    if (digits == 5) return count_in<T, kFirst, 5>(out, rows, length);
  }
  if constexpr (std::is_integral_v<T>)
    count_in<T, kFirst, std::numeric_limits<T>::digits>(out, rows, length);
}

}  // namespace killdice::vector::HWY_NAMESPACE::flags
HWY_AFTER_NAMESPACE();

#endif
