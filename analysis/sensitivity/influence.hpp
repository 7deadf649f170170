#pragma once

#include "analysis/sensitivity/survey.hpp"

namespace killdice::analysis {

/// One axis's indices, effects, swing and trend.
Influence find_influence(const Grid& grid, const Survey& survey, std::size_t axis, bool yes_no);

Spread find_spread(const Survey& survey, bool yes_no);

}  // namespace killdice::analysis
