// Included once for each target, so its guard toggles as Highway's own do.
#if defined(KILLDICE_PASSES_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef KILLDICE_PASSES_INL_H
#undef KILLDICE_PASSES_INL_H
#else
#define KILLDICE_PASSES_INL_H
#endif

#include <optional>
#include <type_traits>

#include "ir/arithmetic.hpp"
#include "vector/compiled/operands-inl.h"

// The passes that do arithmetic. Those that change the width of a lane are plain loops of a fixed
// length, which compilers turn into vector code for each target.
HWY_BEFORE_NAMESPACE();
namespace killdice::vector::HWY_NAMESPACE {

/// The lanes that the simplest passes take at once: two steps, if a row is sure to have them.
template <class T>
inline constexpr std::size_t kStride = std::min(2 * kStep<T>, kRowUnit);

template <bool kLeast, class T>
HWY_INLINE Vector<T> signed_extreme(Vector<T> a, Vector<T> b) {
  const hn::RebindToSigned<Tag<T>> as_signed;
  const auto x = hn::BitCast(as_signed, a);
  const auto y = hn::BitCast(as_signed, b);
  return hn::BitCast(Tag<T>(), kLeast ? hn::Min(x, y) : hn::Max(x, y));
}

template <Action kAction, class T>
HWY_INLINE Lanes<T> combine(Lanes<T> a, Lanes<T> b) {
  if constexpr (kAction == Action::add) return a + b;
  if constexpr (kAction == Action::subtract) return a - b;
  if constexpr (kAction == Action::subtract_floored && sizeof(T) <= 2) return a.minus_floored(b);
  if constexpr (kAction == Action::least) return least(a, b);
  if constexpr (kAction == Action::most) return most(a, b);
  if constexpr (kAction == Action::less) return a.below(b);
  if constexpr (kAction == Action::equal) return a.equals(b);
  if constexpr (kAction == Action::and_) return a & b;
  if constexpr (kAction == Action::and_not) return a.unless(b);
  if constexpr (kAction == Action::or_) return a | b;
  if constexpr (kAction == Action::xor_) return a ^ b;
  constexpr bool kLeast = kAction == Action::least_signed;
  return {signed_extreme<kLeast, T>(a.a, b.a), signed_extreme<kLeast, T>(a.b, b.b)};
}

template <Action kAction, class T, class A, class B>
HWY_INLINE void combine_rows(const Work& work, const A a, const B b) {
  const Row<T> out = work.out.row<T>();
  for (std::size_t first = 0, length = work.length; first < length; first += kStride<T>) {
#pragma GCC unroll 2
    for (std::size_t i = first; i != first + kStride<T>; i += kStep<T>) {
      out.set(i, combine<kAction, T>(a[i], b[i]));
    }
  }
}

template <Action kAction>
HWY_NOINLINE void binary_pass(const Work& work) {
  const Operand a = work.a;
  const Operand b = work.b;
  if (a.width == sizeof(Word)) {
    combine_rows<kAction, Word>(work, Either<Word>(a), Either<Word>(b));
  } else if (a.width == sizeof(Long)) {
    combine_rows<kAction, Long>(work, Either<Long>(a), Either<Long>(b));
  } else if (a.is_constant) {
    combine_rows<kAction, Byte>(work, Fixed<Byte>(a), Either<Byte>(b));
  } else if (b.is_constant) {
    combine_rows<kAction, Byte>(work, a.row<Byte>(), Fixed<Byte>(b));
  } else {
    combine_rows<kAction, Byte>(work, a.row<Byte>(), b.row<Byte>());
  }
}

template <class T, class Flag, class A, class B>
HWY_INLINE void select_rows(const Work& work, const Flag flag, const A a, const B b) {
  const Row<T> out = work.out.row<T>();
  for (std::size_t first = 0, length = work.length; first < length; first += kStride<T>) {
#pragma GCC unroll 2
    for (std::size_t i = first; i != first + kStride<T>; i += kStep<T>) {
      out.set(i, flag[i].pick(a[i], b[i]));
    }
  }
}

template <class T>
HWY_INLINE void select_any(const Work& work) {
  select_rows<T>(work, Either<T>(work.a), Either<T>(work.b), Either<T>(work.c));
}

HWY_NOINLINE inline void select_pass(const Work& work) {
  if (work.out.width == sizeof(Word)) return select_any<Word>(work);
  if (work.out.width == sizeof(Long)) return select_any<Long>(work);
  if (work.a.is_constant) return select_any<Byte>(work);
  const Row<Byte> flag = work.a.row<Byte>();
  if (work.b.is_constant && work.c.is_constant) {
    select_rows<Byte>(work, flag, Fixed<Byte>(work.b), Fixed<Byte>(work.c));
  } else if (work.b.is_constant) {
    select_rows<Byte>(work, flag, Fixed<Byte>(work.b), work.c.row<Byte>());
  } else if (work.c.is_constant) {
    select_rows<Byte>(work, flag, work.b.row<Byte>(), Fixed<Byte>(work.c));
  } else {
    select_rows<Byte>(work, flag, work.b.row<Byte>(), work.c.row<Byte>());
  }
}

struct ReadyLink {
  Byte* row;
  std::size_t lane_bits;
  Byte* mask;
  std::size_t mask_lane_bits;
  bool is_opposite;
};

template <Action kAction, bool kOpposite>
HWY_INLINE Bytes linked(Bytes so_far, Row<Byte> row, Row<Byte> mask, std::size_t i) {
  if constexpr (kAction == Action::chain_add) return kOpposite ? so_far - row[i] : so_far + row[i];
  if constexpr (kAction == Action::chain_and)
    return kOpposite ? so_far.unless(row[i]) : so_far & row[i];
  if constexpr (kAction == Action::chain_or) return so_far | row[i];
  return kOpposite ? mask[i].pick(so_far, row[i]) : mask[i].pick(row[i], so_far);
}

template <Action kAction>
HWY_NOINLINE void chain_pass(const Work& work, std::span<const Link> links, const Operand* rows) {
  constexpr std::size_t kSecond = kStride<Byte> - kStep<Byte>;
  std::array<ReadyLink, kMostLinks> ready;
  ReadyLink* end = ready.data();
  for (const Link& link : links) {
    const Operand row = rows[link.row];
    const Operand mask = kAction == Action::chain_select ? rows[link.mask] : row;
    *end++ = {row.data, row.lane_bits(), mask.data, mask.lane_bits(), link.is_opposite};
  }
  const Operand start = work.a;
  const Row<Byte> out = work.out.row<Byte>();
  for (std::size_t i = 0, length = work.length; i < length; i += kStride<Byte>) {
    const Row<Byte> from = {start.data + (i & start.lane_bits())};
    Bytes first = from[0];
    Bytes second = from[kSecond];
    for (const ReadyLink* link = ready.data(); link != end; ++link) {
      const Row<Byte> row = {link->row + (i & link->lane_bits)};
      const Row<Byte> mask = {link->mask + (i & link->mask_lane_bits)};
      if (link->is_opposite) {
        first = linked<kAction, true>(first, row, mask, 0);
        second = linked<kAction, true>(second, row, mask, kSecond);
      } else {
        first = linked<kAction, false>(first, row, mask, 0);
        second = linked<kAction, false>(second, row, mask, kSecond);
      }
    }
    out.set(i, first);
    out.set(i + kSecond, second);
  }
}

/// Copies a row, or spreads a constant along one.
HWY_NOINLINE inline void copy_row(Operand from, Byte* to, std::size_t length) {
  const Either<Byte> bytes(from);
  if (from.data == to) return;
  if (from.is_constant && from.width > 1) {
    const std::size_t unit = kRowUnit * from.width;
    for (std::size_t at = 0; at < length * from.width; at += unit)
      std::memcpy(to + at, from.data, unit);
    return;
  }
  for (const std::size_t i : Pass<Byte>{length * from.width}) Row<Byte>{to}.set(i, bytes[i]);
}

template <class T>
HWY_INLINE void multiply_unit(const T* HWY_RESTRICT a, const T* HWY_RESTRICT b,
                              T* HWY_RESTRICT out) {
  for (std::size_t i = 0; i < kRowUnit; ++i) out[i] = static_cast<T>(Long{a[i]} * b[i]);
}

template <class T>
HWY_INLINE void multiply_rows(const Work& work) {
  for (std::size_t at = 0; at < work.length; at += kRowUnit) {
    multiply_unit(work.a.unit<T>(at), work.b.unit<T>(at), work.out.lanes<T>() + at);
  }
}

HWY_NOINLINE inline void multiply_pass(const Work& work) {
  if (work.out.width == sizeof(Byte)) return multiply_rows<Byte>(work);
  if (work.out.width == sizeof(Word)) return multiply_rows<Word>(work);
  multiply_rows<Long>(work);
}

/// A whole number from its low bits, and where its range starts.
template <class To, class From>
HWY_INLINE To converted(From lane, int low) {
  if constexpr (std::is_same_v<From, double>) {
    return static_cast<To>(static_cast<std::int32_t>(lane));
  } else if constexpr (std::is_same_v<To, double>) {
    return static_cast<std::int32_t>(converted<Long>(lane, low));
  } else if constexpr (sizeof(To) <= sizeof(From)) {
    return static_cast<To>(lane);
  } else {
    return static_cast<To>(static_cast<From>(lane - static_cast<From>(low)) + static_cast<To>(low));
  }
}

template <class To, class From>
HWY_INLINE void convert_unit(const From* HWY_RESTRICT from, To* HWY_RESTRICT to, int low) {
  for (std::size_t i = 0; i < kRowUnit; ++i) to[i] = converted<To>(from[i], low);
}

template <class To, class From>
HWY_NOINLINE void convert_rows(const From* from, To* to, std::size_t length, int low) {
  for (std::size_t at = 0; at < length; at += kRowUnit) convert_unit(from + at, to + at, low);
}

template <class From>
HWY_INLINE void convert_from(const Work& work, int low) {
  const From* const from = work.a.lanes<From>();
  const Operand to = work.out;
  if (to.width == sizeof(Byte)) return convert_rows(from, to.lanes<Byte>(), work.length, low);
  if (to.width == sizeof(Word)) return convert_rows(from, to.lanes<Word>(), work.length, low);
  if (to.width == sizeof(Long)) return convert_rows(from, to.lanes<Long>(), work.length, low);
  convert_rows(from, to.lanes<double>(), work.length, low);
}

inline void convert_pass(const Work& work, int low) {
  if (work.a.width == sizeof(Byte)) return convert_from<Byte>(work, low);
  if (work.a.width == sizeof(Word)) return convert_from<Word>(work, low);
  if (work.a.width == sizeof(Long)) return convert_from<Long>(work, low);
  convert_from<double>(work, low);
}

inline void apply_pass(const Work& work, const PlanStep& step) {
  const Operand b = step.in[1] == kNoRow ? work.a : work.b;
  const Operand c = step.in[2] == kNoRow ? work.a : work.c;
  for (std::size_t at = 0; at < work.length; at += kRowUnit) {
    ir::apply(static_cast<ir::Op>(step.detail), step.k != 0, work.a.unit<double>(at),
              b.unit<double>(at), c.unit<double>(at), work.out.lanes<double>() + at, kRowUnit);
  }
}

/// Whether a lane has both masks.
HWY_NOINLINE inline bool any_has_both(const Work& work) {
  const Either<Byte> a(work.a);
  const Row<Byte> b = work.b.row<Byte>();
  Bytes found = Bytes::zero();
  for (const std::size_t i : Pass<Byte>{work.length}) found |= a[i] & b[i];
  return found.any();
}

/// The least and the greatest of the active lanes, if one is outside the step's bounds.
template <class T>
HWY_NOINLINE std::optional<ir::Interval> past_bounds(const Work& work, const PlanStep& step) {
  const Either<T> values(work.a);
  const Row<T> active = work.b.row<T>();
  const Lanes<T> low = Lanes<T>::all(static_cast<T>(step.k));
  const Lanes<T> span = Lanes<T>::all(static_cast<T>(step.limit));
  Lanes<T> furthest = Lanes<T>::zero();
  for (const std::size_t i : Pass<T>{work.length})
    furthest = most(furthest, (values[i] - low) & active[i]);
  if (!(~span.at_least(furthest)).any()) return std::nullopt;
  ir::Interval seen = {1.0 * step.k, 1.0 * step.k};
  for (std::size_t lane = 0; lane < work.length; ++lane) {
    const auto value = converted<double>(*work.a.unit<T>(lane), step.shift);
    if (active.data[lane] != 0) seen = ir::hull(seen, {value, value});
  }
  return seen;
}

}  // namespace killdice::vector::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
