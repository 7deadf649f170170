#pragma once

#include "exact/cost.hpp"
#include "games/assault.hpp"

namespace killdice::exact {

/// Counts the cases that solving an assault goes through, without going through them.
Cost estimate_cost(const games::Assault& assault);

}  // namespace killdice::exact
