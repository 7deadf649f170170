#pragma once

#include "exact/cost.hpp"
#include "rules/assault.hpp"

namespace killdice::exact {

/// Counts the cases that solving an assault goes through, without going through them.
Cost estimate_cost(const rules::Assault& assault);

}  // namespace killdice::exact
