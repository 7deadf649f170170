#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "model/tally.hpp"

// Statistical checks with one budget for false alarms. Each call below is one comparison, and
// raises a false alarm with a chance of at most 1e-7, by Chernoff's bound, which holds for any
// counts however small. A test program may make 10,000 comparisons, so a new seed or stream fails
// it by chance at most once in 1,000 times. A longer run gets more comparisons, each stricter.
namespace killdice::testing {

/// What a check that gives its findings in words says when it has none.
inline const std::string kNothingWrong;

/// How many times more work than usual to do: KILLDICE_TEST_SCALE, or 1.
int test_scale();

/// The seed for the engines and the random scenarios: KILLDICE_TEST_SEED, or 1.
std::uint64_t test_seed();

/// Says where a tally differs from exact odds, or from an independent tally, by more than chance
/// allows. It is empty if they agree. Every value of every metric is checked, every tail with its
/// values pooled, and each man's chance. A value whose odds are 0 must not occur at all.
std::string disagreement(const std::vector<model::Metric>& metrics, const model::Tally& tally,
                         const model::Outcome& other);

/// Whether all these counts, each of `trials` tosses, could have come from a fair coin.
bool all_fair(const std::vector<std::uint64_t>& heads, std::uint64_t trials);

}  // namespace killdice::testing
