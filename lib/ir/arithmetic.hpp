#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>

#include "ir/form.hpp"

// What the pure operations mean, on numbers and on intervals. A double holds every whole number
// exactly, so one definition serves both kinds.
namespace killdice::ir {

constexpr double beyond(bool decimal) { return decimal ? kBeyondDecimal : kBeyondWhole; }
constexpr Interval any_number(bool decimal) { return {-beyond(decimal), beyond(decimal)}; }

inline Interval hull(Interval a, Interval b) {
  return {std::min(a.low, b.low), std::max(a.high, b.high)};
}

/// The part of `a` that is in `b`; if there is none, the end of `b` that is nearest.
inline Interval within(Interval a, Interval b) {
  return {std::clamp(a.low, b.low, b.high), std::clamp(a.high, b.low, b.high)};
}

/// The value of an operation from Op::add to Op::select. Operands that it lacks are ignored.
double apply(Op op, bool decimal, double a, double b = 0, double c = 0);

/// The same for `count` sets of operands. Those that it lacks must still be readable.
void apply(Op op, bool decimal, const double* a, const double* b, const double* c, double* out,
           std::size_t count);

/// An interval that holds the value, for any operands in these.
Interval apply(Op op, bool decimal, Interval a, Interval b, Interval c);

}  // namespace killdice::ir
