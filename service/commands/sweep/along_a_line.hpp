#pragma once

#include <vector>

#include "service/commands/sweep/swept.hpp"

namespace killdice::service {

/// All the figures of a sweep of one axis, in their groups.
std::vector<std::vector<Chart>> charts_along_a_line(const Swept& swept, const Style& style,
                                                    std::vector<Chart> scenery);

}  // namespace killdice::service
