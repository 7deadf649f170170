#pragma once

#include <string>

#include "language/syntax/tree.hpp"

namespace killdice::language {

/// An expression as a file might have it, on one line, for a person to read. What is long has dots
/// in place of its parts.
std::string spelt_out(const Expr& expr);

}  // namespace killdice::language
