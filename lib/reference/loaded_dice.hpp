#pragma once

#include <vector>

#include "games/rules_file.hpp"
#include "model/reach.hpp"

namespace killdice::reference {

/// That of each metric, as far as some fixed trials with loaded dice show it. The interpreter plays
/// files that have no compiled form to work it out from.
std::vector<model::Reach> reach_with_loaded_dice(const games::RulesFile& rules);

}  // namespace killdice::reference
