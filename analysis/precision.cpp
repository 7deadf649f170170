#include "analysis/precision.hpp"

#include <algorithm>
#include <cmath>

namespace killdice::analysis {
namespace {

constexpr std::uint64_t kFirstLook = 4096;

}  // namespace

bool Precision::reached(const model::Outcome& outcome) const {
  const Estimate found = estimate(outcome, index, metric, alpha);
  return found.interval && found.interval->longer_arm(found.mean) <= half_width;
}

void Precision::govern(runner::Task& task) const {
  task.trials = std::min(kFirstLook, cap);
  task.next_goal = [wanted = *this](const model::Tally& tally) -> std::optional<std::uint64_t> {
    if (tally.trials >= wanted.cap || wanted.reached(tally)) return std::nullopt;
    return std::min(2 * tally.trials, wanted.cap);
  };
  task.likely_goal = [wanted = *this](const model::Tally& tally) {
    // An interval narrows as the square root of the trials, which are looked at as they double.
    const auto interval = estimate(tally, wanted.index, wanted.metric, wanted.alpha).interval;
    const double too_wide = interval ? (interval->high - interval->low) / 2 / wanted.half_width : 1;
    const double needed = static_cast<double>(tally.trials) * too_wide * too_wide;
    return std::min(std::exp2(std::ceil(std::log2(needed))), static_cast<double>(wanted.cap));
  };
}

}  // namespace killdice::analysis
