#pragma once

#include "analysis/sensitivity/survey.hpp"

// Order statistics of the combinations' means. Luck stretches them, so their margin is not the
// jackknife's. If every mean is in its interval, the k-th lowest lies between the k-th lowest of
// the intervals' low ends and the k-th lowest of their high ends.
namespace killdice::analysis {

Spread find_spread(const Survey& survey, bool yes_no);

}  // namespace killdice::analysis
