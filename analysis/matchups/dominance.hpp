#pragma once

#include <vector>

#include "analysis/matchups/matchups.hpp"
#include "analysis/matchups/payoffs.hpp"

// What is sure about a game of choices, when its payoffs are known only to within intervals.
namespace killdice::analysis {

/// A result for each of a side's choices, which says only whether one other choice dominates it.
std::vector<ChoiceResult> dominated_choices(const Payoffs& payoffs, std::size_t side);

/// Marks also those with no share that some mix of the others surely beats against everything.
void mark_dominated_by_mixes(const Payoffs& payoffs, std::size_t side,
                             std::vector<ChoiceResult>& choices);

}  // namespace killdice::analysis
