#pragma once

#include <string>

#include "language/syntax/mistake.hpp"
#include "language/syntax/program.hpp"

namespace killdice::language {

/// The mistake for a value that will not do where it stands. If the value is that of a def which
/// another file has put in place of its own, then that def is at fault, and takes the mark.
Mistake mistake_in_value(const Program& program, const Expr& value, const std::string& message);

}  // namespace killdice::language
