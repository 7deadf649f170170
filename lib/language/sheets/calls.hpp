#pragma once

#include "language/syntax/program.hpp"

// The lines of a rules file that name a spreadsheet.
namespace killdice::language {

inline bool reads_a_sheet(const Call& call) {
  return call.builtin == Builtin::sheet || call.builtin == Builtin::rows;
}

/// Fills in Program::sheets. The text of a line whose sheet has been swapped comes to name the new
/// file, so that the sources declare the same game again. Throws Mistake, or InputError for a
/// mistake in a sheet.
void read_sheets(Program& program, const model::ReadSheet& read);

}  // namespace killdice::language
