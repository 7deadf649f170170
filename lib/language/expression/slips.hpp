#pragma once

#include "language/syntax/tree.hpp"

namespace killdice::language {

/// Throws Mistake for several values that are written as a rulebook would say them: `turns == 5 or
/// 6`, `turns == (5 or 6)` and `turns == 1-3`.
void check_expression_slips(const Expr& tree);

}  // namespace killdice::language
