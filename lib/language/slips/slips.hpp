#pragma once

#include "language/rulebook.hpp"

namespace killdice::language {

/// Throws Mistake for the first slip, with the spelling for each thing that it may have meant, and
/// otherwise gives the notes on what is unused. Where a check cannot tell, it lets the file be.
std::vector<std::string> check_slips(const Rulebook& rulebook);

}  // namespace killdice::language
