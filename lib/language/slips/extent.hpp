#pragma once

#include <limits>
#include <optional>

#include "language/slips/evidence.hpp"

namespace killdice::language {

/// What a number may be at any setting of the parameters, or for a table any number in it.
struct Extent {
  double low = -std::numeric_limits<double>::infinity();
  double high = std::numeric_limits<double>::infinity();
  bool is_whole = false;
  /// Whether each of its values is a number that the file spells out.
  bool is_written = false;
};

/// By interval arithmetic, so it may be too wide.
Extent extent_of(const Expr& expr, const Evidence& evidence);

/// The number that an expression spells out, with any minus in front.
std::optional<double> number_of(const Expr& expr);

}  // namespace killdice::language
