#pragma once

#include <string>
#include <vector>

#include "service/core/content.hpp"

namespace killdice::service {

inline constexpr const char* kEffectsFigure = "effects";

/// Each parameter's average effect on a metric: a panel each, titled by its steps' heading. Long
/// ones are thinned. All get one scale, which holds every interval and any limit that a panel has.
Chart effects_chart(const model::Metric& metric, std::vector<Curves> panels, std::string caption,
                    const Style& style);

}  // namespace killdice::service
