// Included once for each target, so its guard toggles as Highway's own do.
#if defined(KILLDICE_BATCH_FOLDS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef KILLDICE_BATCH_FOLDS_INL_H
#undef KILLDICE_BATCH_FOLDS_INL_H
#else
#define KILLDICE_BATCH_FOLDS_INL_H
#endif

#include "vector/batch/passes/passes.hpp"
#include "vector/lanes/rows-inl.h"

// The passes that read many rows at once. They take a strip of lanes down all the rows, and keep
// what they have so far in registers.
HWY_BEFORE_NAMESPACE();
namespace killdice::vector::HWY_NAMESPACE::folds {

using batch::Flag;
using batch::Input;
using batch::Term;

template <class T>
inline constexpr std::size_t kVectors = std::min<std::size_t>(4, batch::kUnit / kVectorLanes<T>);
template <class T>
inline constexpr std::size_t kStripLanes = (kVectors<T> * kVectorLanes<T>);

template <class T>
struct Strip {
  Vector<T> vectors[kVectors<T>];

  static HWY_INLINE Strip all(double constant) {
    Strip strip;
    for (Vector<T>& vector : strip.vectors) vector = hn::Set(Tag<T>(), static_cast<T>(constant));
    return strip;
  }

  static HWY_INLINE Strip load(Input input, std::size_t first) {
    if (input.lanes == nullptr) return all(input.constant);
    Strip strip;
    const T* const lanes = static_cast<const T*>(input.lanes) + first;
    for (std::size_t i = 0; i < kVectors<T>; ++i)
      strip[i] = hn::Load(Tag<T>(), lanes + i * kVectorLanes<T>);
    return strip;
  }

  HWY_INLINE void store(void* row, std::size_t first) const {
    T* const lanes = static_cast<T*>(row) + first;
    for (std::size_t i = 0; i < kVectors<T>; ++i)
      hn::Store(vectors[i], Tag<T>(), lanes + i * kVectorLanes<T>);
  }

  HWY_INLINE Vector<T>& operator[](std::size_t i) { return vectors[i]; }
};

/// The `i`th vector of a strip of bytes, in wider lanes.
template <class T>
HWY_INLINE Vector<T> widened(const std::int8_t* strip, std::size_t i) {
  const auto bytes = hn::LoadU(hn::Rebind<std::int8_t, Tag<T>>(), strip + i * kVectorLanes<T>);
  if constexpr (sizeof(T) == 1) {
    return bytes;
  } else if constexpr (std::is_integral_v<T>) {
    return hn::PromoteTo(Tag<T>(), bytes);
  } else {
    return hn::PromoteTo(Tag<T>(), hn::PromoteTo(hn::Rebind<std::int32_t, Tag<T>>(), bytes));
  }
}

template <class T>
HWY_INLINE auto is_absent(const Flag* strip, std::size_t i) {
  return hn::Eq(widened<T>(strip, i), hn::Zero(Tag<T>()));
}

template <class T>
void put(void* row, const std::int8_t* codes, int code, Input value, int length) {
  const Vector<T> wanted = hn::Set(Tag<T>(), static_cast<T>(code));
  for (std::size_t at = 0; at < static_cast<std::size_t>(length); at += kStripLanes<T>) {
    Strip<T> lanes = Strip<T>::load({row}, at);
    Strip<T> fresh = Strip<T>::load(value, at);
    for (std::size_t i = 0; i < kVectors<T>; ++i)
      lanes[i] = hn::IfThenElse(hn::Eq(widened<T>(codes + at, i), wanted), fresh[i], lanes[i]);
    lanes.store(row, at);
  }
}

template <class T>
void pick(void* out, const std::int8_t* codes, int first, std::span<const Term> terms, int length) {
  const Vector<T> one = hn::Set(Tag<T>(), 1);
  for (std::size_t at = 0; at < static_cast<std::size_t>(length); at += kStripLanes<T>) {
    Strip<T> picked = Strip<T>::load(terms[0].value, at);
    Strip<T> own;
    for (std::size_t i = 0; i < kVectors<T>; ++i) own[i] = widened<T>(codes + at, i);
    Vector<T> code = hn::Set(Tag<T>(), static_cast<T>(first));
    for (const Term& term : terms.subspan(1)) {
      code = hn::Add(code, one);
      Strip<T> value = Strip<T>::load(term.value, at);
      for (std::size_t i = 0; i < kVectors<T>; ++i)
        picked[i] = hn::IfThenElse(hn::Eq(own[i], code), value[i], picked[i]);
    }
    picked.store(out, at);
  }
}

template <class T>
void total(void* out, std::span<const Term> terms, int length) {
  for (std::size_t at = 0; at < static_cast<std::size_t>(length); at += kStripLanes<T>) {
    Strip<T> sum = Strip<T>::all(0);
    for (const Term& term : terms) {
      Strip<T> value = Strip<T>::load(term.value, at);
      if (term.present != nullptr) {
        for (std::size_t i = 0; i < kVectors<T>; ++i)
          value[i] = hn::IfThenZeroElse(is_absent<T>(term.present + at, i), value[i]);
      }
      for (std::size_t i = 0; i < kVectors<T>; ++i) sum[i] = hn::Add(sum[i], value[i]);
    }
    sum.store(out, at);
  }
}

/// From the last term to the first, so that a tie goes to the earlier.
template <class T, bool kGreatest>
HWY_INLINE void extreme_of(void* best_row, void* place_row, std::span<const Term> terms,
                           double worst, int length) {
  const Vector<T> one = hn::Set(Tag<T>(), 1);
  for (std::size_t at = 0; at < static_cast<std::size_t>(length); at += kStripLanes<T>) {
    Strip<T> best = Strip<T>::all(worst);
    Strip<T> places = Strip<T>::all(0);
    Vector<T> place = hn::Set(Tag<T>(), static_cast<T>(terms.size()));
    for (auto term = terms.rbegin(); term != terms.rend(); ++term) {
      place = hn::Sub(place, one);
      Strip<T> value = Strip<T>::load(term->value, at);
      const Flag* const present = term->present;
      for (std::size_t i = 0; i < kVectors<T>; ++i) {
        auto loses = kGreatest ? hn::Lt(value[i], best[i]) : hn::Lt(best[i], value[i]);
        if (present != nullptr) loses = hn::Or(loses, is_absent<T>(present + at, i));
        best[i] = hn::IfThenElse(loses, best[i], value[i]);
        places[i] = hn::IfThenElse(loses, places[i], place);
      }
    }
    best.store(best_row, at);
    places.store(place_row, at);
  }
}

template <class T>
void extreme(void* best, void* places, std::span<const Term> terms, bool greatest, double worst,
             int length) {
  if (greatest) return extreme_of<T, true>(best, places, terms, worst, length);
  extreme_of<T, false>(best, places, terms, worst, length);
}

/// The place sought is the number of terms that leave the count of those to skip at 0 or more.
template <class T>
void locate(void* out, Input skipped, std::span<const Term> terms, int length) {
  if constexpr (std::is_integral_v<T>) {
    const Vector<T> zero = hn::Zero(Tag<T>());
    const Vector<T> one = hn::Set(Tag<T>(), 1);
    for (std::size_t at = 0; at < static_cast<std::size_t>(length); at += kStripLanes<T>) {
      Strip<T> left = Strip<T>::load(skipped, at);
      Strip<T> place = Strip<T>::all(static_cast<double>(terms.size() - 1));
      for (const Term& term : terms.first(terms.size() - 1)) {
        const Flag* const present = term.present;
        for (std::size_t i = 0; i < kVectors<T>; ++i) {
          left[i] = hn::Sub(left[i], present != nullptr ? widened<T>(present + at, i) : one);
          place[i] = hn::Add(place[i], hn::VecFromMask(Tag<T>(), hn::Lt(left[i], zero)));
        }
      }
      place.store(out, at);
    }
  }
}

inline void squared_distance(double* out, const std::array<Input, 4>& abcd, int length) {
  using Doubles = Strip<double>;
  const auto [a, b, c, d] = abcd;
  for (std::size_t at = 0; at < static_cast<std::size_t>(length); at += kStripLanes<double>) {
    Doubles across = Doubles::load(a, at);
    Doubles taken = Doubles::load(b, at);
    for (std::size_t i = 0; i < kVectors<double>; ++i) across[i] = hn::Sub(across[i], taken[i]);
    Doubles along = Doubles::load(c, at);
    taken = Doubles::load(d, at);
    for (std::size_t i = 0; i < kVectors<double>; ++i) {
      along[i] = hn::Sub(along[i], taken[i]);
      along[i] = hn::Add(hn::Mul(across[i], across[i]), hn::Mul(along[i], along[i]));
    }
    along.store(out, at);
  }
}

}  // namespace killdice::vector::HWY_NAMESPACE::folds
HWY_AFTER_NAMESPACE();

#endif
