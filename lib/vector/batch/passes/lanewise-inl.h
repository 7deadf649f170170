// Included once for each target, so its guard toggles as Highway's own do.
#if defined(KILLDICE_BATCH_LANEWISE_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef KILLDICE_BATCH_LANEWISE_INL_H
#undef KILLDICE_BATCH_LANEWISE_INL_H
#else
#define KILLDICE_BATCH_LANEWISE_INL_H
#endif

#include <algorithm>
#include <cmath>
#include <limits>
#include <type_traits>

#include "vector/batch/passes/passes.hpp"
#include "vector/lanes/rows-inl.h"

// The passes that treat each lane by itself. They are plain loops of a fixed length, which compilers
// turn into vector code for each target.
HWY_BEFORE_NAMESPACE();
namespace killdice::vector::HWY_NAMESPACE::lanewise {

using batch::Flag;
using batch::Function;
using batch::Input;
using batch::Interval;
using batch::kUnit;
using batch::Operation;

template <class T>
struct Own {
  const T* lanes;
  HWY_INLINE T operator[](std::size_t lane) const { return lanes[lane]; }
};

template <class T>
struct Same {
  T constant;
  HWY_INLINE T operator[](std::size_t /*lane*/) const { return constant; }
};

template <class T>
HWY_INLINE Own<T> own(Input input) {
  return {static_cast<const T*>(input.lanes)};
}

template <class T>
HWY_INLINE Same<T> same(Input input) {
  return {static_cast<T>(input.constant)};
}

/// Sets each lane of `out` to `Rule::of` that lane of each input.
template <class Rule, class Out, class... In>
HWY_INLINE void for_each_lane(Out* HWY_RESTRICT out, int length, const In... in) {
  for (std::size_t first = 0; first < static_cast<std::size_t>(length); first += kUnit) {
    for (std::size_t i = 0; i < kUnit; ++i) out[first + i] = Rule::of(in[first + i]...);
  }
}

/// The same for two inputs that may each be a constant, after some that may not.
template <class Rule, class T, class Out, class... Before>
HWY_INLINE void for_any_inputs(Out* out, int length, Input a, Input b, const Before... before) {
  if (a.lanes != nullptr && b.lanes != nullptr) {
    for_each_lane<Rule>(out, length, before..., own<T>(a), own<T>(b));
  } else if (a.lanes != nullptr) {
    for_each_lane<Rule>(out, length, before..., own<T>(a), same<T>(b));
  } else if (b.lanes != nullptr) {
    for_each_lane<Rule>(out, length, before..., same<T>(a), own<T>(b));
  } else {
    for_each_lane<Rule>(out, length, before..., same<T>(a), same<T>(b));
  }
}

template <class T>
HWY_INLINE T quotient(T a, T b) {
  if constexpr (std::is_floating_point_v<T>) {
    return a / b;
  } else {
    // With this many digits, a quotient that is not whole is never rounded to one that is.
    using Real = std::conditional_t<sizeof(T) <= 2, float, double>;
    const Real exact = static_cast<Real>(a) / static_cast<Real>(b);
    const auto whole = static_cast<std::int32_t>(exact);
    return static_cast<T>(whole - (exact < static_cast<Real>(whole) ? 1 : 0));
  }
}

template <Operation kOperation, class T>
struct Operate {
  static HWY_INLINE auto of(T a, T b) {
    using enum Operation;
    const T low = b < a ? b : a;
    const T high = a < b ? b : a;
    if constexpr (kOperation == add) return static_cast<T>(a + b);
    if constexpr (kOperation == subtract) return static_cast<T>(a - b);
    if constexpr (kOperation == multiply) return static_cast<T>(a * b);
    if constexpr (kOperation == divide) return quotient(a, b);
    if constexpr (kOperation == minimum) return low;
    if constexpr (kOperation == maximum) return high;
    if constexpr (kOperation == distance) return static_cast<T>(high - low);
    if constexpr (kOperation == and_) return static_cast<T>(a & b);
    if constexpr (kOperation == or_) return static_cast<T>(a | b);
    if constexpr (kOperation == and_not) return static_cast<T>(a & ~b);
    if constexpr (kOperation == less) return static_cast<Flag>(a < b);
    if constexpr (kOperation == at_most) return static_cast<Flag>(a <= b);
    if constexpr (kOperation == equal) return static_cast<Flag>(a == b);
    if constexpr (kOperation == not_equal) return static_cast<Flag>(a != b);
  }
};

template <Operation kOperation, class T>
void operate(void* out, Input a, Input b, int length) {
  constexpr bool kOnBits = kOperation >= Operation::and_ && kOperation <= Operation::and_not;
  if constexpr (std::is_integral_v<T> || !kOnBits) {
    using Out = std::conditional_t<kOperation >= Operation::less, Flag, T>;
    for_any_inputs<Operate<kOperation, T>, T>(static_cast<Out*>(out), length, a, b);
  }
}

template <class To>
struct Convert {
  template <class From>
  static HWY_INLINE To of(From lane) {
    return static_cast<To>(static_cast<std::int32_t>(lane));
  }
};

template <class To, class From>
void convert(void* out, const void* in, int length) {
  for_each_lane<Convert<To>>(static_cast<To*>(out), length, own<From>({in}));
}

struct Select {
  template <class T>
  static HWY_INLINE T of(Flag flag, T yes, T no) {
    return flag == 0 ? no : yes;
  }
};

template <class T>
void select(void* out, const Flag* flags, Input yes, Input no, int length) {
  for_any_inputs<Select, T>(static_cast<T*>(out), length, yes, no, Own<Flag>{flags});
}

template <Function kFunction>
struct Apply {
  static HWY_INLINE double of(double lane) {
    if constexpr (kFunction == Function::square_root) return std::sqrt(lane);
    if constexpr (kFunction == Function::floor) return std::floor(lane);
    if constexpr (kFunction == Function::ceiling) return std::ceil(lane);
    if constexpr (kFunction == Function::truncate) return std::trunc(lane);
    if constexpr (kFunction == Function::nearest) return std::nearbyint(lane);
  }
};

inline void apply(Function function, double* out, const double* in, int length) {
  const Own<double> lanes = {in};
  switch (function) {
    case Function::square_root:
      return for_each_lane<Apply<Function::square_root>>(out, length, lanes);
    case Function::floor:
      return for_each_lane<Apply<Function::floor>>(out, length, lanes);
    case Function::ceiling:
      return for_each_lane<Apply<Function::ceiling>>(out, length, lanes);
    case Function::truncate:
      return for_each_lane<Apply<Function::truncate>>(out, length, lanes);
    case Function::nearest:
      return for_each_lane<Apply<Function::nearest>>(out, length, lanes);
  }
}

template <class T, bool kFlagged>
HWY_INLINE Interval extent_of_row(const T* row, const Flag* flags, int length) {
  constexpr T kLowest = std::numeric_limits<T>::lowest();
  constexpr T kHighest = std::numeric_limits<T>::max();
  // Several at once, since a compiler may not reorder the minimum of doubles.
  constexpr std::size_t kAtOnce = std::max<std::size_t>(kUnit / 2 / sizeof(T), 32);
  std::array<T, kAtOnce> lows;
  std::array<T, kAtOnce> highs;
  lows.fill(kHighest);
  highs.fill(kLowest);
  for (std::size_t first = 0; first < static_cast<std::size_t>(length); first += kAtOnce) {
    for (std::size_t i = 0; i < kAtOnce; ++i) {
      const T lane = row[first + i];
      const bool counts = !kFlagged || flags[first + i] != 0;
      const T low = counts ? lane : kHighest;
      const T high = counts ? lane : kLowest;
      lows[i] = low < lows[i] ? low : lows[i];
      highs[i] = highs[i] < high ? high : highs[i];
    }
  }
  T low = kHighest;
  T high = kLowest;
  for (std::size_t i = 0; i < kAtOnce; ++i) {
    low = lows[i] < low ? lows[i] : low;
    high = high < highs[i] ? highs[i] : high;
  }
  return {static_cast<double>(low), static_cast<double>(high)};
}

template <class T>
Interval extent(const void* row, const Flag* flags, int length) {
  const auto* const lanes = static_cast<const T*>(row);
  return flags != nullptr ? extent_of_row<T, true>(lanes, flags, length)
                          : extent_of_row<T, false>(lanes, flags, length);
}

}  // namespace killdice::vector::HWY_NAMESPACE::lanewise
HWY_AFTER_NAMESPACE();

#endif
