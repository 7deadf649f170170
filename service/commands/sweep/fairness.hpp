#pragma once

#include <string>
#include <vector>

#include "model/metric.hpp"

namespace killdice::service {

inline constexpr double kEvenChance = 0.5;

/// Whether a chance near a half, in one of a job's metrics, is that of a fair fight. Only the
/// game's first result says who wins, and the rest of the chance must be the other side's win. That
/// is in doubt if a yes/no result is named as a draw, or as another side's win.
bool can_be_fair(const std::vector<model::Metric>& metrics, const model::Metric& metric);

/// Whether such a chance is fair, by the whole percentage that a card prints.
bool is_fair(double chance);
/// "45% to 55%".
std::string fair_range();

}  // namespace killdice::service
