#pragma once

#include <string>

#include "ir/form.hpp"

namespace killdice::ir {

/// A line for each node but the constants, with its range, for those who work on the compiler.
std::string to_text(const Ssa& ssa);

}  // namespace killdice::ir
