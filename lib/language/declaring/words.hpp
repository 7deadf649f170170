#pragma once

#include <string>
#include <vector>

#include "language/syntax/program.hpp"

namespace killdice::language {

/// Throws Mistake where a word parameter is compared with a word that it can never be, or a result
/// has an ending that is not one. `choices` has, for each parameter, the words of all its `param`s.
void check_words(const Program& program, const std::vector<std::vector<std::string>>& choices,
                 const std::vector<std::string>& endings);

}  // namespace killdice::language
