#pragma once

#include <string>

#include "language/compiler/ssa/form.hpp"

namespace killdice::language::compiler {

/// A line for each node but the constants, with its range, for those who work on the compiler.
std::string to_text(const Ssa& ssa);

}  // namespace killdice::language::compiler
