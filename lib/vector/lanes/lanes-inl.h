// Included once for each target, so its guard toggles as Highway's own do.
#if defined(KILLDICE_LANES_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef KILLDICE_LANES_INL_H
#undef KILLDICE_LANES_INL_H
#else
#define KILLDICE_LANES_INL_H
#endif

#include <hwy/highway.h>

#include <cstdint>
#include <limits>

// Arithmetic on many trials at once. `T` is the lane: a byte, or 16 bits for a scenario that counts
// past a byte. A *flag* is a lane of all ones for yes, and of zeros for no.
HWY_BEFORE_NAMESPACE();
namespace killdice::vector::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

template <class T>
using Tag = hn::ScalableTag<T>;
template <class T>
using Vector = hn::Vec<Tag<T>>;
template <class T>
inline constexpr std::size_t kVectorLanes = hn::MaxLanes(Tag<T>());
template <class T>
inline constexpr std::size_t kStep = 2 * kVectorLanes<T>;
template <class T>
inline constexpr bool kWide = sizeof(T) > 1;
template <class T>
inline constexpr int kAllOnes = std::numeric_limits<T>::max();

/// A number or a flag for each of `kStep<T>` trials. It is two vectors, which hide each other's
/// latency and halve the cost of the loops around them.
template <class T>
struct Lanes {
  Vector<T> a;
  Vector<T> b;

  static HWY_INLINE Lanes all(T value) {
    return {hn::Set(Tag<T>(), value), hn::Set(Tag<T>(), value)};
  }
  static HWY_INLINE Lanes zero() { return {hn::Zero(Tag<T>()), hn::Zero(Tag<T>())}; }

  HWY_INLINE Lanes operator+(Lanes x) const { return {hn::Add(a, x.a), hn::Add(b, x.b)}; }
  HWY_INLINE Lanes operator-(Lanes x) const { return {hn::Sub(a, x.a), hn::Sub(b, x.b)}; }
  HWY_INLINE Lanes operator&(Lanes x) const { return {hn::And(a, x.a), hn::And(b, x.b)}; }
  HWY_INLINE Lanes operator|(Lanes x) const { return {hn::Or(a, x.a), hn::Or(b, x.b)}; }
  HWY_INLINE Lanes operator^(Lanes x) const { return {hn::Xor(a, x.a), hn::Xor(b, x.b)}; }
  HWY_INLINE Lanes operator~() const { return {hn::Not(a), hn::Not(b)}; }
  HWY_INLINE void operator+=(Lanes x) { *this = *this + x; }
  HWY_INLINE void operator-=(Lanes x) { *this = *this - x; }
  HWY_INLINE void operator|=(Lanes x) { *this = *this | x; }

  /// These lanes, with 0 where the flag is set.
  HWY_INLINE Lanes unless(Lanes flag) const {
    return {hn::AndNot(flag.a, a), hn::AndNot(flag.b, b)};
  }
  /// These lanes, with one more or one fewer where the flag is set.
  HWY_INLINE Lanes plus_one_if(Lanes flag) const { return *this - flag; }
  HWY_INLINE Lanes minus_one_if(Lanes flag) const { return *this + flag; }
  /// Sums and differences that stop at the ends of the lane's range.
  HWY_INLINE Lanes plus_capped(Lanes x) const {
    return {hn::SaturatedAdd(a, x.a), hn::SaturatedAdd(b, x.b)};
  }
  HWY_INLINE Lanes minus_floored(Lanes x) const {
    return {hn::SaturatedSub(a, x.a), hn::SaturatedSub(b, x.b)};
  }

  HWY_INLINE Lanes equals(Lanes x) const { return {equal(a, x.a), equal(b, x.b)}; }
  HWY_INLINE Lanes is_zero() const { return equals(zero()); }
  HWY_INLINE Lanes at_least(Lanes x) const { return equals({hn::Max(a, x.a), hn::Max(b, x.b)}); }
  /// Quicker, because they are signed: in byte lanes, only for numbers to `kMostCompared`.
  HWY_INLINE Lanes below(Lanes x) const { return {signed_less(a, x.a), signed_less(b, x.b)}; }
  HWY_INLINE Lanes is_positive() const { return zero().below(*this); }

  /// For a flag: `yes` where it is set, and `no` elsewhere.
  HWY_INLINE Lanes pick(Lanes yes, Lanes no) const {
    return {hn::IfVecThenElse(a, yes.a, no.a), hn::IfVecThenElse(b, yes.b, no.b)};
  }
  /// For a flag: 1 or 0.
  HWY_INLINE Lanes as_number() const { return zero() - *this; }
  /// For a flag: whether any lane has it.
  HWY_INLINE bool any() const { return !hn::AllFalse(Tag<T>(), hn::MaskFromVec(hn::Or(a, b))); }

  static HWY_INLINE Vector<T> equal(Vector<T> x, Vector<T> y) {
    return hn::VecFromMask(Tag<T>(), hn::Eq(x, y));
  }
  static HWY_INLINE Vector<T> signed_less(Vector<T> x, Vector<T> y) {
    const hn::RebindToSigned<Tag<T>> as_signed;
    const auto less = hn::Lt(hn::BitCast(as_signed, x), hn::BitCast(as_signed, y));
    return hn::BitCast(Tag<T>(), hn::VecFromMask(as_signed, less));
  }
};

template <class T>
HWY_INLINE Lanes<T> least(Lanes<T> x, Lanes<T> y) {
  return {hn::Min(x.a, y.a), hn::Min(x.b, y.b)};
}

template <class T>
HWY_INLINE Lanes<T> most(Lanes<T> x, Lanes<T> y) {
  return {hn::Max(x.a, y.a), hn::Max(x.b, y.b)};
}

template <int kBits, class T>
HWY_INLINE Lanes<T> shift_left(Lanes<T> x) {
  return {hn::ShiftLeft<kBits>(x.a), hn::ShiftLeft<kBits>(x.b)};
}

template <int kBits, class T>
HWY_INLINE Lanes<T> shift_right(Lanes<T> x) {
  return {hn::ShiftRight<kBits>(x.a), hn::ShiftRight<kBits>(x.b)};
}

template <class T>
HWY_INLINE Lanes<T> shift_left(Lanes<T> x, int bits) {
  return {hn::ShiftLeftSame(x.a, bits), hn::ShiftLeftSame(x.b, bits)};
}

template <class T>
HWY_INLINE Lanes<T> shift_right(Lanes<T> x, int bits) {
  return {hn::ShiftRightSame(x.a, bits), hn::ShiftRightSame(x.b, bits)};
}

/// Compares the low bytes of lanes, as signed numbers.
template <class T>
HWY_INLINE Lanes<T> signed_byte_below(Lanes<T> x, Lanes<T> y) {
  if constexpr (kWide<T>) return shift_left<8>(x).below(shift_left<8>(y));
  return x.below(y);
}

/// Bytes cannot be multiplied; 16-bit words can. These give the low and the high half of a product.
using Word = std::uint16_t;
using Words = Lanes<Word>;
HWY_INLINE Words times(Words x, Words y) { return {hn::Mul(x.a, y.a), hn::Mul(x.b, y.b)}; }
HWY_INLINE Words times_high(Words x, Words y) {
  return {hn::MulHigh(x.a, y.a), hn::MulHigh(x.b, y.b)};
}

/// A bit for each lane of one vector of flags.
template <class T>
HWY_INLINE std::uint64_t bits_of(Vector<T> flags) {
  std::uint64_t bits = 0;
  hn::StoreMaskBits(Tag<T>(), hn::MaskFromVec(flags), reinterpret_cast<std::uint8_t*>(&bits));
  return bits;
}

}  // namespace killdice::vector::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
