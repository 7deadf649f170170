#pragma once

#include <vector>

#include "rules/settings.hpp"

namespace killdice::testing {

/// Whether the men killed differ from trial to trial. A walkover tests little.
bool leaves_it_to_the_dice(const rules::Settings& settings);

/// One round of random scenarios of a kind for each step of `test_scale`. A walkover is drawn again
/// a few times.
std::vector<rules::Settings> random_scenarios(const rules::Kind& kind);

/// The largest and most crowded scenarios of a kind, where narrow counters would overflow.
std::vector<rules::Settings> extreme_scenarios(const rules::Kind& kind);

}  // namespace killdice::testing
