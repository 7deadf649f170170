#include "sim/forecast.hpp"

#include <algorithm>
#include <cmath>

#include "analysis/statistics.hpp"

namespace killdice::sim {

void Forecast::add_result(const runner::CellResult& result) {
  ++cells_done_;
  const auto* tally = result.outcome ? std::get_if<model::Tally>(&*result.outcome) : nullptr;
  if (tally != nullptr) unfinished_trials_ -= static_cast<double>(tally->trials);
}

void Forecast::add_checkpoint(const runner::Checkpoint& checkpoint) {
  if (!spec_.precision || checkpoint.tally.trials == 0) return;
  const model::Metric metric = spec_.measure.describe(spec_.settings.kind());
  const auto interval = analysis::estimate(checkpoint.tally, spec_.measure.metric, metric).interval;
  if (!interval) return;
  // An interval narrows as the square root of the trials, which are looked at as they double.
  const double too_wide = (interval->high - interval->low) / 2 / *spec_.precision;
  const double needed =
      std::max(static_cast<double>(checkpoint.goal),
               static_cast<double>(checkpoint.tally.trials) * too_wide * too_wide);
  trials_for_precision_ = std::min(std::exp2(std::ceil(std::log2(needed))),
                                   static_cast<double>(spec_.trials.value_or(runner::kMostTrials)));
}

double Forecast::share(const runner::Task& in_hand) const {
  const double expected = in_hand.next_goal ? trials_for_precision_
                                            : static_cast<double>(in_hand.trials) /
                                                  static_cast<double>(in_hand.share.parts);
  const double part = expected > 0 ? std::clamp(unfinished_trials_ / expected, 0.0, 1.0) : 0;
  return (static_cast<double>(cells_done_) + part) / static_cast<double>(cells_);
}

}  // namespace killdice::sim
