#pragma once

#include "analysis/executor.hpp"
#include "analysis/price/price.hpp"

namespace killdice::analysis {

/// Plays each pair of priced units each way round, with the whole units that the budget buys, and
/// says which are even. Each is played at a stage of its own, from the given one up.
/// `direction` is -1 if more of our units lowers the metric.
void judge_prices(const PriceQuestion& question, const Effort& effort, int direction,
                  std::uint32_t first_stage, Executor& executor, Prices& found);

}  // namespace killdice::analysis
