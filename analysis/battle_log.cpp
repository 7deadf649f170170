#include "analysis/battle_log.hpp"

#include <algorithm>

namespace killdice::analysis {
namespace {

model::Outcome alone(model::Histogram values) {
  return model::Tally{values.total(), {std::move(values)}, {}};
}

Estimate mean_of_logged(const model::Histogram& values) {
  constexpr int kLargest = 1'000'000;
  model::Metric count{"", model::MetricType::number, "", "", ""};
  count.bounds = {values.lowest() < 0 ? -kLargest : 0, kLargest};
  return estimate(alone(values), 0, count);
}

}  // namespace

std::vector<TallyFigure> tally_figures(const model::Kind& kind, const model::BattleLog& log,
                                       std::uint64_t trials) {
  std::vector<TallyFigure> all;
  const auto add = [&](int name, const model::BattleLog::By& by, model::Histogram totals) {
    totals.add(0, trials - std::min(trials, totals.total()));
    all.push_back({kind.tallied[name], by, mean_of_logged(totals)});
  };
  for (int name = 0; name < std::ssize(kind.tallied) && trials > 0; ++name) {
    auto part = log.tallies.lower_bound({name, {}});
    if (!log.tallies.contains({name, {}})) add(name, {}, {});
    for (; part != log.tallies.end() && part->first.first == name; ++part)
      add(name, part->first.second, part->second);
    const auto words = std::find_if(all.rbegin(), all.rend(), [](const TallyFigure& one) {
      return !std::holds_alternative<std::string>(one.by);
    });
    std::stable_sort(words.base(), all.end(),
                     [](const auto& a, const auto& b) { return a.mean.mean > b.mean.mean; });
  }
  return all;
}

std::vector<TimelineFigure> timeline_figures(const model::Kind& kind, const model::BattleLog& log,
                                             std::uint64_t trials) {
  const auto share = [](std::uint64_t some, std::uint64_t all) {
    return static_cast<double>(some) / static_cast<double>(all);
  };
  std::vector<TimelineFigure> all;
  for (const auto& [key, tracked] : log.timeline) {
    if (key.second >= std::ssize(kind.tracked) || tracked.values.empty()) continue;
    const model::Outcome values = alone(tracked.values);
    all.push_back({key.first, kind.tracked[key.second], share(tracked.values.total(), trials),
                   mean_of_logged(tracked.values), percentile(values, 0, 5),
                   percentile(values, 0, 50), percentile(values, 0, 95),
                   tracked.led > 0 && kind.metrics.front().is_yes_no()
                       ? std::optional(share(tracked.leader_won, tracked.led))
                       : std::nullopt});
  }
  return all;
}

}  // namespace killdice::analysis
