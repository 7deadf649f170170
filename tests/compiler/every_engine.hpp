#pragma once

#include <string>

#include "model/tally.hpp"

// Short rules, played on all three engines. Each function takes the body of `play`, with its lines
// at the margin.
namespace killdice::testing {

std::string rules_that_play(const std::string& body);

/// The exact odds of the first result. The interpreter's and the vector engine's counts are checked
/// against them.
model::Probabilities odds_on_every_engine(const std::string& body);
double mean_on_every_engine(const std::string& body);

/// Checks that each engine comes to a fault with these words in it.
void check_fault_on_every_engine(const std::string& body, const std::string& words);

}  // namespace killdice::testing
