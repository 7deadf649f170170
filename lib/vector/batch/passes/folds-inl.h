// Included once for each target, so its guard toggles as Highway's own do.
#if defined(KILLDICE_BATCH_FOLDS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef KILLDICE_BATCH_FOLDS_INL_H
#undef KILLDICE_BATCH_FOLDS_INL_H
#else
#define KILLDICE_BATCH_FOLDS_INL_H
#endif

#include "vector/batch/passes/strips-inl.h"

// The passes that read many rows at once. They take a strip of lanes down all the rows, and keep
// what they have so far in registers.
HWY_BEFORE_NAMESPACE();
namespace killdice::vector::HWY_NAMESPACE::folds {

using namespace strips;  // NOLINT(google-build-using-namespace)
using batch::Term;

template <class T>
void put(std::span<void* const> rows, const std::int8_t* codes, int first, const Bits* flags,
         Input value, int length) {
  const Vector<T> one = hn::Set(Tag<T>(), 1);
  const Vector<T> before_first = hn::Set(Tag<T>(), static_cast<T>(first - 1));
  for (std::size_t at = 0; at < static_cast<std::size_t>(length); at += kStripLanes<T>) {
    const Strip<T> fresh = Strip<T>::load(value, at);
    Strip<T> own = Strip<T>::widened(codes, at);
    for (std::size_t i = 0; i < kVectors<T>; ++i)
      own[i] = hn::IfThenElse(mask_at<T>(flags, at + i * kVectorLanes<T>), own[i], before_first);
    Vector<T> code = before_first;
    for (void* const row : rows) {
      code = hn::Add(code, one);
      if (row == nullptr) continue;
      Strip<T> lanes = Strip<T>::load(row, at);
      for (std::size_t i = 0; i < kVectors<T>; ++i)
        lanes[i] = hn::IfThenElse(hn::Eq(own[i], code), fresh[i], lanes[i]);
      lanes.store(row, at);
    }
  }
}

template <class T>
void pick(void* out, const std::int8_t* codes, int first, std::span<const Term> terms, int length) {
  const Vector<T> one = hn::Set(Tag<T>(), 1);
  for (std::size_t at = 0; at < static_cast<std::size_t>(length); at += kStripLanes<T>) {
    Strip<T> picked = Strip<T>::load(terms[0].value, at);
    const Strip<T> own = Strip<T>::widened(codes, at);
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
          value[i] =
              hn::IfThenElseZero(mask_at<T>(term.present, at + i * kVectorLanes<T>), value[i]);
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
      const Bits* const present = term->present;
      for (std::size_t i = 0; i < kVectors<T>; ++i) {
        const auto loses = kGreatest ? hn::Lt(value[i], best[i]) : hn::Lt(best[i], value[i]);
        const auto wins = present != nullptr
                              ? hn::AndNot(loses, mask_at<T>(present, at + i * kVectorLanes<T>))
                              : hn::Not(loses);
        best[i] = hn::IfThenElse(wins, value[i], best[i]);
        places[i] = hn::IfThenElse(wins, place, places[i]);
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
        const Bits* const present = term.present;
        for (std::size_t i = 0; i < kVectors<T>; ++i) {
          left[i] =
              present == nullptr
                  ? hn::Sub(left[i], one)
                  : hn::Add(left[i], hn::VecFromMask(
                                         Tag<T>(), mask_at<T>(present, at + i * kVectorLanes<T>)));
          place[i] = hn::Add(place[i], hn::VecFromMask(Tag<T>(), hn::Lt(left[i], zero)));
        }
      }
      place.store(out, at);
    }
  }
}

inline void distance(double* out, const std::array<Input, 4>& abcd, int length) {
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
      along[i] = hn::Sqrt(hn::Add(hn::Mul(across[i], across[i]), hn::Mul(along[i], along[i])));
    }
    along.store(out, at);
  }
}

}  // namespace killdice::vector::HWY_NAMESPACE::folds
HWY_AFTER_NAMESPACE();

#endif
