#include "analysis/precision.hpp"

#include <algorithm>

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
}

}  // namespace killdice::analysis
