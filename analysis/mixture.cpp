#include "analysis/mixture.hpp"

#include <algorithm>
#include <cmath>

namespace killdice::analysis {
namespace {

/// However small its share. With fewer, an interval says too little.
constexpr std::uint64_t kFewestIngredientTrials = 64;

Effort share_of(const Effort& whole, double share) {
  const std::uint64_t trials = whole.trials.value_or(kDefaultTrialCap);
  const auto own = static_cast<std::uint64_t>(std::llround(share * static_cast<double>(trials)));
  Effort part{std::max(own, kFewestIngredientTrials)};
  if (whole.precision) part.precision = *whole.precision / std::sqrt(share);
  return part;
}

struct WeightedSum {
  double mean = 0;
  double variance = 0;
  /// The squares of the two arms.
  double below = 0;
  double above = 0;
  std::optional<std::uint64_t> trials{};
  bool is_whole = true;

  void add(double share, const Estimate& part) {
    const Interval interval = part.interval.value_or(Interval{part.mean, part.mean});
    mean += share * part.mean;
    variance += share * std::pow(part.sd.value_or(0), 2);
    below += std::pow(share * (part.mean - interval.low), 2);
    above += std::pow(share * (interval.high - part.mean), 2);
    if (part.trials) trials = trials.value_or(0) + *part.trials;
  }

  Estimate estimate(model::Bounds bounds) const {
    const auto held = [&](double figure) {
      return std::clamp<double>(figure, bounds.least, bounds.greatest);
    };
    return {held(mean), std::sqrt(variance),
            Interval{held(mean - std::sqrt(below)), held(mean + std::sqrt(above))}, trials};
  }
};

}  // namespace

MixtureResults play_mixtures(const MixtureRound& round, const Gauge& gauge, Executor& executor) {
  std::vector<std::pair<std::size_t, Ingredient>> parts;
  for (std::size_t mixture = 0; mixture < round.mixtures.size(); ++mixture) {
    for (const Ingredient& ingredient : round.mixtures[mixture])
      parts.emplace_back(mixture, ingredient);
  }
  const auto effort_of = [&](std::size_t i) {
    return share_of(round.effort, parts[i].second.share);
  };
  const auto task = [&](std::size_t i) {
    return gauge.task(round.settings_of(parts[i].second.key), effort_of(i),
                      round.first_stage + static_cast<std::uint32_t>(i), round.alpha);
  };

  MixtureResults results{};
  std::vector<WeightedSum> sums(round.mixtures.size());
  const auto add = [&](std::size_t i, const runner::CellResult& played) {
    WeightedSum& sum = sums[parts[i].first];
    if (!played.outcome) {
      sum.is_whole = false;
      if (results.first_skip.text.empty()) results.first_skip = played.skip_reason;
      return;
    }
    sum.add(parts[i].second.share, gauge.read(*played.outcome, round.alpha));
    results.short_of_precision |= gauge.falls_short(*played.outcome, effort_of(i), round.alpha);
  };
  if (!parts.empty()) executor.play({round.purpose, parts.size(), task, gauge.index()}, add);
  for (const WeightedSum& sum : sums) {
    results.estimates.push_back(sum.is_whole ? std::optional(sum.estimate(gauge.metric().bounds))
                                             : std::nullopt);
  }
  return results;
}

}  // namespace killdice::analysis
