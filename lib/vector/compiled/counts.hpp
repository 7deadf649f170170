#pragma once

#include "model/tally.hpp"
#include "vector/compiled/player.hpp"

namespace killdice::vector {

/// Adds what a plan has counted to a tally's histograms. Its results are those from `first` on.
/// With `has_given` the last is a test, and the others are 0 in the trials that do not fit it.
void add_counts(const Plan& plan, const Played& played, std::size_t first, bool has_given,
                model::Tally& tally);

}  // namespace killdice::vector
