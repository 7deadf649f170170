#pragma once

#include "language/syntax/program.hpp"
#include "language/syntax/source.hpp"

namespace killdice::language {

/// Parses a rules file and what it includes, reads its sheets, resolves its names, and makes every
/// check that needs nothing to be run. Throws InputError for the first mistake.
Program load_program(SourceFile file, const ReadFile& read,
                     const model::ReadSheet& read_sheet = {});

/// Another copy of a program, with the same sheets.
Program load_again(const Program& program);

}  // namespace killdice::language
