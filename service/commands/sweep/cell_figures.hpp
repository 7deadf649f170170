#pragma once

#include <string>

#include "service/commands/sweep/cell_row.hpp"

// The words for one finished cell.
namespace killdice::service {

/// A metric's mean. Exact odds are 100% only if the other answer has no chance at all.
analysis::Estimate estimate_to_show(const CellRow& row, std::size_t metric, bool yes_no);

/// What follows a mean: "about 6 times in 10", "men on average". It may be empty.
std::string gloss_of(const model::Metric& metric, double mean);

}  // namespace killdice::service
