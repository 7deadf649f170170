#pragma once

#include "language/syntax/tree.hpp"
#include "vector/batch/machine/choices.hpp"

// Python's arithmetic in each lane, with the interpreter's faults.
namespace killdice::vector::batch {

using language::BinaryOp;

/// These fault unless each active lane has a number, or a whole one.
inline Wide numeric(Machine& m, Wide value) {
  if (is_numeric(value)) return value;
  return require(m, std::move(value), kNumbers, "a number is needed here");
}
Column whole_of(Machine& m, const Wide& value);

Wide calculate(Machine& m, BinaryOp op, const Wide& left, const Wide& right);
Wide with_sign(Machine& m, const Wide& value, bool is_minus);
/// `abs(left - right)`, and `sqrt((a - b) ** 2 + (c - d) ** 2)`, each in one pass. They are unset
/// unless all are numbers and no fault is possible.
Wide distance(Machine& m, const Wide& left, const Wide& right);
Wide distance(Machine& m, const std::array<Wide, 4>& abcd);
Wide absolute(Machine& m, const Wide& value);
Wide square_root(Machine& m, const Wide& value);
Wide rounded(Machine& m, Function how, const Wide& value);
Wide rounded_to(Machine& m, const Wide& value, const Wide& places);
/// A whole number, with a fault if it is past the limit.
Wide checked_whole(Machine& m, Column number);

}  // namespace killdice::vector::batch
