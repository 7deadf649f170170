#pragma once

#include "language/syntax/program.hpp"

namespace killdice::language {

/// Throws Mistake for a test of a sheet's column against a written word that can never be true, and
/// is surely meant to be: `card.side == "french"` of "French", or `"Lance" in card.weapons`.
void check_asked_words(const Program& program);

}  // namespace killdice::language
