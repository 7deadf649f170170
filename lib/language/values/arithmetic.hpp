#pragma once

#include "language/syntax/tree.hpp"
#include "language/values/heap.hpp"

// Python's arithmetic, on whole numbers that may not pass kLargestWhole and decimals that stay
// finite.
namespace killdice::language {

inline bool fits_whole(std::int64_t number) {
  return number >= -kLargestWhole && number <= kLargestWhole;
}

/// Division that rounds down, and the remainder that goes with it.
inline int floor_quotient(int a, int b) { return a / b - (a % b != 0 && (a ^ b) < 0 ? 1 : 0); }
inline int floor_remainder(int a, int b) { return a % b + (a % b != 0 && (a ^ b) < 0 ? b : 0); }

/// On numbers, and on lists and tuples for `+` and `*`.
Value operate(Heap& heap, BinaryOp op, Value left, Value right);

/// These fault unless the value is a number, or a whole one. `what` needs it: "sqrt", "an index".
double number_for(Heap& heap, Value value, const char* what);
[[noreturn]] void refuse_as_whole(Heap& heap, Value value, const char* what);
inline int whole_for(Heap& heap, Value value, const char* what) {
  if (!value.is_integer()) [[unlikely]]
    refuse_as_whole(heap, value, what);
  return value.whole();
}

/// A double with no fraction as a whole number.
Value to_whole(Heap& heap, double number);
/// To so many decimal places, which may be negative. A tie goes to the even digit.
Value round_to(Heap& heap, Value number, int places);

}  // namespace killdice::language
