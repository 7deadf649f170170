#pragma once

#include <functional>
#include <string>

#include "language/syntax/program.hpp"

namespace killdice::language {

/// Parses the file that an `include` line names, there and then.
using Include = std::function<void(const std::string& path, Position at)>;

/// Adds the statements and functions of one of the program's sources to it, with their names not
/// yet resolved, and gives its docstring. Throws Mistake.
std::string parse_file(Program& program, int file, const Include& include);

}  // namespace killdice::language
