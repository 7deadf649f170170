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

// The passes that treat each lane by itself. They are plain loops of a fixed length, which
// compilers turn into vector code for each target.
HWY_BEFORE_NAMESPACE();
namespace killdice::vector::HWY_NAMESPACE::lanewise {

using batch::Function;
using batch::Input;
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

/// The same for two inputs that may each be a constant.
template <class Rule, class T, class Out>
HWY_INLINE void for_any_inputs(Out* out, int length, Input a, Input b) {
  if (a.lanes != nullptr && b.lanes != nullptr) {
    for_each_lane<Rule>(out, length, own<T>(a), own<T>(b));
  } else if (a.lanes != nullptr) {
    for_each_lane<Rule>(out, length, own<T>(a), same<T>(b));
  } else if (b.lanes != nullptr) {
    for_each_lane<Rule>(out, length, same<T>(a), own<T>(b));
  } else {
    for_each_lane<Rule>(out, length, same<T>(a), same<T>(b));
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
  static HWY_INLINE T of(T a, T b) {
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
  }
};

template <Operation kOperation, class T>
void operate(void* out, Input a, Input b, int length) {
  if constexpr (std::is_integral_v<T> || kOperation != Operation::and_)
    for_any_inputs<Operate<kOperation, T>, T>(static_cast<T*>(out), length, a, b);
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

}  // namespace killdice::vector::HWY_NAMESPACE::lanewise
HWY_AFTER_NAMESPACE();

#endif
