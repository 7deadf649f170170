#pragma once

#include "analysis/matchups/matchups.hpp"
#include "analysis/matchups/payoffs.hpp"

namespace killdice::analysis {

/// Sets the advice of every choice, once its share, estimate and dominance are known.
void advise(const Payoffs& payoffs, Matchups& found);

}  // namespace killdice::analysis
