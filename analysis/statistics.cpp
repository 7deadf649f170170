#include "analysis/statistics.hpp"

#include <algorithm>
#include <cmath>

namespace killdice::analysis {
namespace {

/// 1e13 trials of a value of a million overflow 64 bits, and their sum of squares needs 83.
__extension__ using Wide = __int128;

constexpr int kHundred = 100;
/// Exact odds that should add up to a round figure may fall short of it by rounding.
constexpr double kRoundingSlack = 1e-12;

double square(double x) { return x * x; }

/// The sum of weight x (value - mean)^power.
template <class Bin>
double central_sum(const std::vector<Bin>& bins, double mean, int power) {
  double sum = 0;
  for (const Bin& bin : bins) {
    auto term = static_cast<double>(bin.weight);
    for (int i = 0; i < power; ++i) term *= bin.value - mean;
    sum += term;
  }
  return sum;
}

/// Student's interval with a skewness correction, made as Wilson's score interval is. If the true
/// mean lay a distance d further out, the variance would be larger too, by about d times `skew`,
/// the third central moment over the second. So each end solves d² = t² variance / n + z² skew d /
/// n. A count moves in whole steps, so `skew` is taken as at least 1 on either side. That gives a
/// width to a count that never varied, and makes no visible difference when trials are many.
Interval count_interval(double mean, double variance, double skew, double trials, double alpha) {
  const double student = square(student_critical(alpha, trials - 1)) * variance / trials;
  const double shift_per_skew = square(normal_critical(alpha)) / (2 * trials);
  const auto arm = [&](double outward_skew) {
    const double shift = shift_per_skew * std::max(1.0, outward_skew);
    return shift + std::sqrt(student + square(shift));
  };
  return {mean - arm(-skew), mean + arm(skew)};
}

/// Leaves room for a value that the result can reach and no trial has met, as an empirical
/// likelihood does when it may put weight at the ends of the support (Honda and Takemura, 2010).
/// Such a value may have a chance of z²/n, as in Wilson's interval, and so be worth u to the mean.
/// Giving a part f of the interval's doubt to it makes an arm of length a into f u + a sqrt(1 - f).
/// The longest is a itself until u passes a/2, so an ordinary result's interval does not change.
Interval with_room_for_unseen(Interval seen, double mean, const model::Reach& reach, double trials,
                              double alpha) {
  const double chance = square(normal_critical(alpha)) / trials;
  const auto moved = [&](double end, double limit) {
    const double arm = std::abs(end - mean);
    const double distance = end > mean ? limit - mean : mean - limit;
    // The arm has room for one step already.
    const double unseen = chance * (std::min<double>(distance, reach.leap) - 1);
    if (unseen <= arm / 2 || distance <= arm) return end;
    return mean +
           std::copysign(std::min(unseen + square(arm) / (4 * unseen), distance), end - mean);
  };
  return {moved(seen.low, reach.least), moved(seen.high, reach.greatest)};
}

Estimate estimate_counts(const model::Histogram& counts, const model::Metric& metric,
                         double alpha) {
  const std::vector<model::Histogram::Bin> bins = counts.bins();
  std::uint64_t trials = 0;
  Wide sum = 0;
  Wide squares = 0;
  for (const auto& [value, count] : bins) {
    trials += count;
    sum += Wide{count} * value;
    squares += Wide{count} * value * value;
  }
  if (trials == 0) return {.mean = kNoFigure, .trials = 0};
  const auto n = static_cast<double>(trials);
  Estimate result{.mean = static_cast<double>(sum) / n, .trials = trials};
  if (metric.is_yes_no()) result.interval = wilson_interval(counts[1], trials, alpha);
  if (trials < 2) return result;

  // Each product is at most (1e13 x 1e6)², which is just below 2^127.
  const double variance = static_cast<double>(squares * trials - sum * sum) / (n * (n - 1));
  result.sd = std::sqrt(variance);
  if (!metric.is_yes_no()) {
    const double skew = variance > 0 ? central_sum(bins, result.mean, 3) / (n * variance) : 0;
    Interval wide = count_interval(result.mean, variance, skew, n, alpha);
    if (counts.reach()) wide = with_room_for_unseen(wide, result.mean, *counts.reach(), n, alpha);
    result.interval = {std::max<double>(metric.bounds.least, wide.low),
                       std::min<double>(metric.bounds.greatest, wide.high)};
  }
  return result;
}

Estimate estimate_odds(const model::Probabilities& odds, const model::Metric& metric) {
  if (odds.empty()) return {.mean = kNoFigure};
  const std::vector<model::Probabilities::Bin> bins = odds.bins();
  const double mean =
      std::clamp<double>(central_sum(bins, 0, 1), metric.bounds.least, metric.bounds.greatest);
  return {.mean = mean,
          .sd = std::sqrt(std::max(0.0, central_sum(bins, mean, 2))),
          .interval = Interval{mean, mean}};
}

std::vector<Frequency> count_frequencies(const model::Histogram& counts, std::uint64_t trials) {
  const auto share = [&](std::uint64_t count) {
    return static_cast<double>(count) / static_cast<double>(trials);
  };
  std::vector<Frequency> rows;
  std::uint64_t left = trials;
  for (const auto& [value, count] : counts.bins()) {
    rows.push_back({value, count, share(count), share(left)});
    left -= count;
  }
  return rows;
}

/// Sums from the top, so that a rare tail keeps its digits.
std::vector<Frequency> odds_frequencies(const model::Probabilities& odds) {
  const std::vector<model::Probabilities::Bin> bins = odds.bins();
  std::vector<Frequency> rows(bins.size());
  double tail = 0;
  for (std::size_t i = bins.size(); i-- > 0;) {
    tail += bins[i].weight;
    rows[i] = {bins[i].value, std::nullopt, std::min(1.0, bins[i].weight),
               i == 0 ? 1 : std::min(1.0, tail)};
  }
  return rows;
}

/// The first value that occurred at which the running sum of the weights is `enough`.
template <class Weight, class Enough>
int first_reaching(const model::BasicHistogram<Weight>& histogram, Enough enough) {
  Weight sum = 0;
  int last = 0;
  for (const auto& [value, weight] : histogram.bins()) {
    last = value;
    sum += weight;
    if (enough(sum)) break;
  }
  return last;
}

}  // namespace

Interval wilson_interval(std::uint64_t successes, std::uint64_t trials, double alpha) {
  if (trials == 0) return {0, 1};
  const double z = normal_critical(alpha);
  const auto n = static_cast<double>(trials);
  const auto yes = static_cast<double>(successes);
  const double centre = yes + square(z) / 2;
  const double reach = z * std::sqrt(yes * (n - yes) / n + square(z) / 4);
  const double scale = n + square(z);
  return {successes == 0 ? 0 : (centre - reach) / scale,
          successes == trials ? 1 : (centre + reach) / scale};
}

Estimate estimate(const model::Outcome& outcome, std::size_t index, const model::Metric& metric,
                  double alpha) {
  if (const auto* tally = std::get_if<model::Tally>(&outcome)) {
    return estimate_counts(tally->histograms[index], metric, alpha);
  }
  return estimate_odds(std::get<model::Odds>(outcome).distributions[index], metric);
}

std::optional<Interval> difference_interval(const Estimate& a, const Estimate& b) {
  if (!a.interval || !b.interval) return std::nullopt;
  const double difference = b.mean - a.mean;
  return Interval{difference - std::hypot(b.mean - b.interval->low, a.interval->high - a.mean),
                  difference + std::hypot(b.interval->high - b.mean, a.mean - a.interval->low)};
}

std::vector<Frequency> frequencies(const model::Outcome& outcome, std::size_t metric) {
  if (const auto* tally = std::get_if<model::Tally>(&outcome)) {
    return count_frequencies(tally->histograms[metric], tally->trials);
  }
  return odds_frequencies(std::get<model::Odds>(outcome).distributions[metric]);
}

int percentile(const model::Outcome& outcome, std::size_t metric, int percent) {
  if (const auto* tally = std::get_if<model::Tally>(&outcome)) {
    return first_reaching(tally->histograms[metric], [&](std::uint64_t count) {
      return Wide{count} * kHundred >= Wide{tally->trials} * percent;
    });
  }
  const double wanted = static_cast<double>(percent) / kHundred - kRoundingSlack;
  return first_reaching(std::get<model::Odds>(outcome).distributions[metric],
                        [&](double probability) { return probability >= wanted; });
}

}  // namespace killdice::analysis
