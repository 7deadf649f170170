// Included once for each target, so its guard toggles as Highway's own do.
#if defined(KILLDICE_SPREAD_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef KILLDICE_SPREAD_INL_H
#undef KILLDICE_SPREAD_INL_H
#else
#define KILLDICE_SPREAD_INL_H
#endif

#include "vector/kernels/squad-inl.h"
#include "vector/tables/wall_tables.hpp"

// Spread targeting: hits are dealt in rotation, so each living target gets an equal share, and the
// first few one more.
HWY_BEFORE_NAMESPACE();
namespace killdice::vector::HWY_NAMESPACE {

/// Long division, to a quotient of `kBits` bits at most, which it returns with those bits flipped.
/// It leaves the remainder in `rest`.
template <int kBits, class T>
HWY_INLINE Lanes<T> divide_flipped(Lanes<T>& rest, Lanes<T> divisor) {
  Lanes<T> flipped = Lanes<T>::zero();
  if constexpr (kBits > 1) flipped = divide_flipped<kBits - 1>(rest, divisor.plus_capped(divisor));
  const Lanes<T> before = rest;
  rest = least(rest, rest - divisor);  // a divisor that is too large wraps round, and loses
  return (flipped + flipped).plus_one_if(rest.equals(before));
}

template <int kShareBits, class T>
HWY_NOINLINE void spread_by_division(Pass<T> pass, Row<T> hits, Squads<T> targets) {
  using V = Lanes<T>;
  for (const std::size_t i : pass) {
    V left = hits[i];
    const V share =
        divide_flipped<kShareBits>(left, count_living(targets, i)) ^ V::all((1 << kShareBits) - 1);
    // The dead are given hits too, which do nothing, but use up none of the remainder.
    for (const Squad<T>& target : targets) {
      target.scratch.set(i, share.plus_one_if(left.is_positive()));
      left = left.minus_one_if(target.men[i].is_positive());
    }
  }
}

/// When every lane has the same targets and the division fits a shuffle.
template <class T>
HWY_NOINLINE void spread_by_shuffle(Pass<T> pass, Row<T> hits, Squads<T> targets) {
  for (std::size_t place = 0; place < targets.size(); ++place) {
    const Shuffle<T> share_of(rotation_shares(targets.size(), place));
    const Row<T> share = targets[place].scratch;
    for (const std::size_t i : pass) share.set(i, share_of(hits[i]));
  }
}

/// Leaves each target's hits in its `scratch` row.
template <class T>
void spread_hits(Pass<T> pass, Row<T> hits, Squads<T> targets, int full_sheet) {
  // A share that wipes out a full squad is as good as any larger one.
  constexpr int kShortShareBits = 4;
  constexpr int kLongShareBits = 7;
  static_assert(games::kMostMen * games::kMostBoxes < 1 << kLongShareBits);
  if (targets.size() == 1) {
    std::copy_n(hits.data, pass.length, targets.front().scratch.data);
  } else if (all_alive(pass, targets) && pass.extent(hits).high < kShuffleEntries) {
    spread_by_shuffle(pass, hits, targets);
  } else if (full_sheet < 1 << kShortShareBits) {
    spread_by_division<kShortShareBits>(pass, hits, targets);
  } else {
    spread_by_division<kLongShareBits>(pass, hits, targets);
  }
}

}  // namespace killdice::vector::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
