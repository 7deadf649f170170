#pragma once

#include "analysis/statistics.hpp"

namespace killdice::analysis {

/// How far above even an army scores against another, from independent estimates of the metric with
/// the army as ours and as theirs. For a count that is half its lead. For a chance it is its share
/// of the wins less a half, where wins that neither army takes as ours count for neither.
Estimate score_above_even(const Estimate& as_ours, const Estimate& as_theirs,
                          const model::Metric& metric);

}  // namespace killdice::analysis
