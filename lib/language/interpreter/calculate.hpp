#pragma once

#include <cmath>
#include <type_traits>

#include "language/interpreter/machine.hpp"
#include "language/values/arithmetic.hpp"
#include "language/values/dice.hpp"

namespace killdice::language {

/// `operate`, with the usual cases in line. Dice are added only by a `+` or a `-` that is written.
template <BinaryOp Op, bool IsWritten = false>
[[gnu::always_inline]] inline Value calculate(Machine& machine, Value left, Value right,
                                              const Position& at) {
  constexpr bool kIsPlain =
      Op == BinaryOp::add || Op == BinaryOp::subtract || Op == BinaryOp::multiply;
  const auto plainly = [](auto a, auto b) {
    return Op == BinaryOp::add ? a + b : Op == BinaryOp::subtract ? a - b : a * b;
  };
  if (left.is_integer() && right.is_integer()) [[likely]] {
    const int a = left.whole();
    const int b = right.whole();
    const std::int64_t answer = plainly(std::int64_t{a}, std::int64_t{b});
    if (kIsPlain && fits_whole(answer)) return Value::of_whole(static_cast<int>(answer));
    if (Op == BinaryOp::floor_divide && b != 0) return Value::of_whole(floor_quotient(a, b));
    if (Op == BinaryOp::modulo && b != 0) return Value::of_whole(floor_remainder(a, b));
    if (Op == BinaryOp::divide && b != 0) return Value::of_decimal(static_cast<double>(a) / b);
  } else if (kIsPlain && left.is_decimal() && right.is_decimal()) {
    const double answer = plainly(left.decimal(), right.decimal());
    if (std::isfinite(answer)) [[likely]]
      return Value::of_decimal(answer);
  } else if (left.is_number() && right.is_number()) {
    const double a = left.number();
    const bool squares = Op == BinaryOp::power && right.number() == 2;
    const double answer = plainly(a, squares ? a : right.number());
    if ((kIsPlain || squares) && std::isfinite(answer)) return Value::of_decimal(answer);
  } else if (IsWritten && Op <= BinaryOp::subtract && (left.is(Type::die) || right.is(Type::die))) {
    return sum_of_dice(machine.blame(at), Op, left, right);
  }
  return operate(machine.blame(at), Op, left, right);
}

/// Calls `use` with the operator as a std::integral_constant, for a template's sake.
template <class Use>
decltype(auto) with_operator(BinaryOp op, const Use& use) {
  switch (op) {
    case BinaryOp::add:
      return use(std::integral_constant<BinaryOp, BinaryOp::add>{});
    case BinaryOp::subtract:
      return use(std::integral_constant<BinaryOp, BinaryOp::subtract>{});
    case BinaryOp::multiply:
      return use(std::integral_constant<BinaryOp, BinaryOp::multiply>{});
    case BinaryOp::divide:
      return use(std::integral_constant<BinaryOp, BinaryOp::divide>{});
    case BinaryOp::floor_divide:
      return use(std::integral_constant<BinaryOp, BinaryOp::floor_divide>{});
    case BinaryOp::modulo:
      return use(std::integral_constant<BinaryOp, BinaryOp::modulo>{});
    default:
      return use(std::integral_constant<BinaryOp, BinaryOp::power>{});
  }
}

}  // namespace killdice::language
