#pragma once

#include <vector>

#include "games/rules_file.hpp"
#include "model/reach.hpp"

namespace killdice::vector {

/// That of each metric and then of each expression, from the compiled cell. Throws Refusal.
std::vector<model::Reach> reach_of(const games::RulesFile& rules,
                                   const model::Expressions& expressions);

}  // namespace killdice::vector
