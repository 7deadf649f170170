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

/// Under a given test, doubles a small task's trials until enough of them fit, or up to the cap.
void play_until_some_fit(runner::Task& task, std::size_t metric, std::uint64_t cap) {
  if (model::given_in(task.expressions) == nullptr || task.next_goal) return;
  task.next_goal = [metric, cap](const model::Tally& tally) -> std::optional<std::uint64_t> {
    const std::uint64_t fitting = tally.histograms[metric].total();
    if (fitting >= kFewestIngredientTrials || tally.trials >= cap) return std::nullopt;
    return std::min(2 * tally.trials, cap);
  };
}

struct WeightedSum {
  double mean = 0;
  double variance = 0;
  /// The squares of the two arms.
  double below = 0;
  double above = 0;
  std::optional<std::uint64_t> trials{};
  bool is_whole = true;

  void add(double share, const Estimate& part, model::Bounds bounds) {
    const Interval interval = part.interval.value_or(span_of(bounds));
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

Reading read_result(const runner::CellResult& played, const Gauge& gauge, double alpha) {
  if (!played.outcome) return {.problem = played.skip_reason};
  const Estimate found = gauge.read(*played.outcome, alpha);
  if (found.exists()) return {found};
  return {.problem = {"no trial fits the given test; give a wider test, or more trials"}};
}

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
    runner::Task made = gauge.task(round.settings_of(parts[i].second.key), effort_of(i),
                                   round.first_stage + static_cast<std::uint32_t>(i), round.alpha);
    play_until_some_fit(made, gauge.index(), round.effort.trials.value_or(kDefaultTrialCap));
    return made;
  };

  MixtureResults results{};
  std::vector<WeightedSum> sums(round.mixtures.size());
  const auto add = [&](std::size_t i, const runner::CellResult& played) {
    WeightedSum& sum = sums[parts[i].first];
    const auto [found, problem] = read_result(played, gauge, round.alpha);
    if (!found) {
      sum.is_whole = false;
      if (results.first_skip.text.empty()) results.first_skip = problem;
      return;
    }
    sum.add(parts[i].second.share, *found, gauge.metric().bounds);
    results.short_of_precision |= gauge.falls_short(outcome_of(played), effort_of(i), round.alpha);
  };
  if (!parts.empty()) executor.play({round.purpose, parts.size(), task, gauge.index()}, add);
  for (const WeightedSum& sum : sums) {
    results.estimates.push_back(sum.is_whole ? std::optional(sum.estimate(gauge.metric().bounds))
                                             : std::nullopt);
  }
  return results;
}

}  // namespace killdice::analysis
