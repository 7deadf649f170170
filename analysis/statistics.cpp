#include "analysis/statistics.hpp"

#include <algorithm>
#include <cmath>

#include "analysis/quantiles.hpp"

namespace killdice::analysis {
namespace {

/// 1e13 trials of a value of 2,400 overflow 64 bits when squared.
__extension__ using Wide = unsigned __int128;

constexpr int kHundred = 100;
/// Exact odds that should add up to a round figure may fall short of it by rounding.
constexpr double kRoundingSlack = 1e-12;

double square(double x) { return x * x; }

/// The sum of weight x (value - mean)^power.
template <class Weight>
double central_sum(const std::vector<Weight>& weights, double mean, int power) {
  double sum = 0;
  for (std::size_t value = 0; value < weights.size(); ++value) {
    auto term = static_cast<double>(weights[value]);
    for (int i = 0; i < power; ++i) term *= static_cast<double>(value) - mean;
    sum += term;
  }
  return sum;
}

/// Student's interval, widened as Wilson's is. If the true mean lay further out, the variance would
/// be larger too, by `lean` (the third moment over the second) for each unit. A count moves in
/// whole steps, so the lean is taken as at least 1 on either side. That gives a width to a count
/// that never varied, and makes no visible difference when trials are many.
Interval count_interval(double mean, double variance, double lean, double trials, double alpha) {
  const double student = square(student_critical(alpha, trials - 1)) * variance / trials;
  const double shift_per_lean = square(normal_critical(alpha)) / (2 * trials);
  const auto reach = [&](double outward_lean) {
    const double shift = shift_per_lean * std::max(1.0, outward_lean);
    return shift + std::sqrt(student + square(shift));
  };
  return {std::max(0.0, mean - reach(-lean)), mean + reach(lean)};
}

Estimate estimate_counts(const rules::Histogram& counts, std::uint64_t trials, bool yes_no,
                         double alpha) {
  Wide sum = 0;
  Wide squares = 0;
  for (std::size_t value = 1; value < counts.size(); ++value) {
    const Wide total = Wide{counts[value]} * value;
    sum += total;
    squares += total * value;
  }
  const auto n = static_cast<double>(trials);
  Estimate result{.mean = static_cast<double>(sum) / n, .trials = trials};
  if (yes_no) result.interval = wilson_interval(static_cast<std::uint64_t>(sum), trials, alpha);
  if (trials < 2) return result;

  const double variance = static_cast<double>(squares * trials - sum * sum) / (n * (n - 1));
  result.sd = std::sqrt(variance);
  if (!yes_no) {
    const double lean = variance > 0 ? central_sum(counts, result.mean, 3) / (n * variance) : 0;
    result.interval = count_interval(result.mean, variance, lean, n, alpha);
  }
  return result;
}

Estimate estimate_odds(const dice::Distribution& odds, bool yes_no) {
  const double sum = std::max(0.0, central_sum(odds, 0, 1));
  const double mean = yes_no ? std::min(1.0, sum) : sum;
  return {.mean = mean,
          .sd = std::sqrt(std::max(0.0, central_sum(odds, mean, 2))),
          .interval = Interval{mean, mean}};
}

std::vector<Frequency> count_frequencies(const rules::Histogram& counts, std::uint64_t trials) {
  const auto share = [&](std::uint64_t count) {
    return static_cast<double>(count) / static_cast<double>(trials);
  };
  std::vector<Frequency> rows;
  std::uint64_t left = trials;
  for (std::size_t value = 0; value < counts.size(); ++value) {
    if (counts[value] == 0) continue;
    rows.push_back({value, counts[value], share(counts[value]), share(left)});
    left -= counts[value];
  }
  return rows;
}

/// Sums from the top, so that a rare tail keeps its digits.
std::vector<Frequency> odds_frequencies(const dice::Distribution& odds) {
  std::vector<Frequency> rows;
  double tail = 0;
  for (std::size_t value = odds.size(); value-- > 0;) {
    if (odds[value] <= 0) continue;
    tail += odds[value];
    rows.push_back({value, std::nullopt, std::min(1.0, odds[value]), std::min(1.0, tail)});
  }
  if (!rows.empty()) rows.back().at_least = 1;
  std::reverse(rows.begin(), rows.end());
  return rows;
}

/// The first value that occurred at which the running sum of the weights is `enough`.
template <class Weight, class Enough>
std::size_t first_reaching(const std::vector<Weight>& weights, Enough enough) {
  Weight sum = 0;
  std::size_t last = 0;
  for (std::size_t value = 0; value < weights.size(); ++value) {
    if (weights[value] <= 0) continue;
    last = value;
    sum += weights[value];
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

Estimate estimate(const rules::Outcome& outcome, std::size_t metric, bool yes_no, double alpha) {
  if (const auto* tally = std::get_if<rules::Tally>(&outcome)) {
    return estimate_counts(tally->histograms[metric], tally->trials, yes_no, alpha);
  }
  return estimate_odds(std::get<rules::Odds>(outcome).distributions[metric], yes_no);
}

std::vector<Frequency> frequencies(const rules::Outcome& outcome, std::size_t metric) {
  if (const auto* tally = std::get_if<rules::Tally>(&outcome)) {
    return count_frequencies(tally->histograms[metric], tally->trials);
  }
  return odds_frequencies(std::get<rules::Odds>(outcome).distributions[metric]);
}

std::size_t percentile(const rules::Outcome& outcome, std::size_t metric, int percent) {
  if (const auto* tally = std::get_if<rules::Tally>(&outcome)) {
    return first_reaching(tally->histograms[metric], [&](std::uint64_t count) {
      return Wide{count} * kHundred >= Wide{tally->trials} * percent;
    });
  }
  const double wanted = static_cast<double>(percent) / kHundred - kRoundingSlack;
  return first_reaching(std::get<rules::Odds>(outcome).distributions[metric],
                        [&](double probability) { return probability >= wanted; });
}

}  // namespace killdice::analysis
