#pragma once

#include <string>

#include "language/syntax/program.hpp"

namespace killdice::language {

/// The rules as text that is the same for two programs if they differ only in comments, spacing,
/// brackets, docstrings, `help`, `print`, `pass`, or how they are cut into files. Saved work is
/// known by its hash, so what it gives for a program must never change.
std::string canonical_form(const Program& program);

}  // namespace killdice::language
