#include "analysis/forecast.hpp"

#include <algorithm>

namespace killdice::analysis {

void Forecast::add_result(const runner::CellResult& result) {
  ++tasks_done_;
  const auto* tally = result.outcome ? std::get_if<model::Tally>(&*result.outcome) : nullptr;
  if (tally != nullptr) unfinished_trials_ -= static_cast<double>(tally->trials);
}

void Forecast::add_checkpoint(const runner::Task& in_hand, const runner::Checkpoint& checkpoint) {
  if (!in_hand.likely_goal || checkpoint.tally.trials == 0) return;
  trials_for_precision_ =
      std::max(static_cast<double>(checkpoint.goal), in_hand.likely_goal(checkpoint.tally));
}

double Forecast::share(const runner::Task& in_hand) const {
  const double expected = in_hand.next_goal ? trials_for_precision_
                                            : static_cast<double>(in_hand.trials) /
                                                  static_cast<double>(in_hand.share.parts);
  const double part = expected > 0 ? std::clamp(unfinished_trials_ / expected, 0.0, 1.0) : 0;
  return (static_cast<double>(tasks_done_) + part) / static_cast<double>(tasks_);
}

}  // namespace killdice::analysis
