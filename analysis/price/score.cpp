#include "analysis/price/score.hpp"

#include <algorithm>
#include <cmath>

namespace killdice::analysis {
namespace {

/// The lower end for wins / (wins + losses). It is the share s at which MOVER's lower end for
/// (1 - s) wins - s losses is 0, as in Donner and Zou's interval for a ratio.
double least_share(double wins, double fewest_wins, double losses, double most_losses) {
  constexpr int kHalvings = 50;
  Interval share{0, 1};
  for (int halving = 0; halving < kHalvings; ++halving) {
    const double s = (share.low + share.high) / 2;
    const double reach = std::hypot((1 - s) * (wins - fewest_wins), s * (most_losses - losses));
    ((1 - s) * wins - s * losses > reach ? share.low : share.high) = s;
  }
  return share.low;
}

}  // namespace

Estimate score_above_even(const Estimate& as_ours, const Estimate& as_theirs,
                          const model::Metric& metric) {
  const double lead = as_ours.mean - as_theirs.mean;
  Estimate score{.mean = lead / 2, .trials = as_ours.trials};
  const std::optional<Interval> leads = difference_interval(as_theirs, as_ours);
  if (!leads || !as_ours.interval || !as_theirs.interval) return score;
  Interval reach{leads->low / 2, leads->high / 2};

  // The two chances add up to 1 unless fights are drawn, or one side has the better of the rules.
  const Interval& ours = *as_ours.interval;
  const Interval& theirs = *as_theirs.interval;
  if (metric.is_yes_no() && ours.low + theirs.low < 1 && ours.high + theirs.high > 0) {
    const double decided = std::min(1.0, as_ours.mean + as_theirs.mean);
    if (decided > 0) score.mean /= decided;
    const Interval of_decided{
        least_share(as_ours.mean, ours.low, as_theirs.mean, theirs.high) - 0.5,
        0.5 - least_share(as_theirs.mean, theirs.low, as_ours.mean, ours.high)};
    reach = ours.high + theirs.high <= 1 ? of_decided
                                         : Interval{std::min(reach.low, of_decided.low),
                                                    std::max(reach.high, of_decided.high)};
  }
  score.interval = score.trials ? reach : Interval{score.mean, score.mean};
  return score;
}

}  // namespace killdice::analysis
