#pragma once

#include <vector>

#include "model/settings.hpp"

namespace killdice::testing {

/// Whether the men killed differ from trial to trial. A walkover tests little.
bool leaves_it_to_the_dice(const model::Settings& settings);

/// One round of random scenarios of a kind for each step of `test_scale`. A walkover is drawn again
/// a few times.
std::vector<model::Settings> random_scenarios(const model::Kind& kind);

/// The largest and most crowded scenarios of a kind, where narrow counters would overflow.
std::vector<model::Settings> extreme_scenarios(const model::Kind& kind);

}  // namespace killdice::testing
