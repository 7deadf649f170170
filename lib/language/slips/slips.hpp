#pragma once

#include "language/rulebook.hpp"

namespace killdice::language {

/// Throws Mistake for the first slip, with the spelling for each thing that it may have meant, and
/// otherwise gives the notes on what is unused. Where a check cannot tell, it lets the file be.
std::vector<std::string> check_slips(const Rulebook& rulebook);

/// The same for an expression, which has no file around it: `turns == 5 or 6`, `turns == (5 or 6)`
/// and `turns == 1-3`.
void check_expression_slips(const Expr& tree);

}  // namespace killdice::language
