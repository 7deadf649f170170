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

double Precision::likely_goal(const model::Tally& tally) const {
  // An interval narrows as the square root of the trials, which are looked at as they double.
  const auto interval = estimate(tally, index, metric, alpha).interval;
  const double too_wide = interval ? (interval->high - interval->low) / 2 / half_width : 1;
  const double needed = static_cast<double>(tally.trials) * too_wide * too_wide;
  return std::min(std::exp2(std::ceil(std::log2(needed))), static_cast<double>(cap));
}

void govern(runner::Task& task, const std::vector<Precision>& wanted) {
  const std::uint64_t cap = wanted.front().cap;
  task.trials = std::min(kFirstLook, cap);
  task.next_goal = [wanted, cap](const model::Tally& tally) -> std::optional<std::uint64_t> {
    const auto is_reached = [&](const Precision& one) { return one.reached(tally); };
    if (tally.trials >= cap || std::all_of(wanted.begin(), wanted.end(), is_reached))
      return std::nullopt;
    return std::min(2 * tally.trials, cap);
  };
  task.likely_goal = [wanted](const model::Tally& tally) {
    double most = 0;
    for (const Precision& one : wanted) most = std::max(most, one.likely_goal(tally));
    return most;
  };
}

}  // namespace killdice::analysis
