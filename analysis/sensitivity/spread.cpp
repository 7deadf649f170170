#include "analysis/sensitivity/survey.hpp"

#include <algorithm>

// Order statistics of the combinations' means. Luck stretches them, so their margin is not the
// jackknife's. If every mean is in its interval, the k-th lowest lies between the k-th lowest of
// the intervals' low ends and the k-th lowest of their high ends.
namespace killdice::analysis {
namespace {

constexpr double kSaturated = 0.02;
constexpr std::size_t kAllPercent = 100;

/// The means of the observations, and both ends of their intervals, each sorted by itself.
struct SortedMeans {
  std::vector<double> means;
  std::vector<double> lows;
  std::vector<double> highs;

  explicit SortedMeans(const Survey& survey) {
    for (const Observation& seen : survey.whole().observations) {
      const Interval& interval = survey.joint_intervals.at(seen.cell);
      means.push_back(seen.mean);
      lows.push_back(interval.low);
      highs.push_back(interval.high);
    }
    for (std::vector<double>* list : {&means, &lows, &highs}) std::sort(list->begin(), list->end());
  }

  Figure percentile(std::size_t percent) const {
    const std::size_t rank = (means.size() * percent + kAllPercent - 1) / kAllPercent;
    const std::size_t index = std::max<std::size_t>(rank, 1) - 1;
    return {means[index], {lows[index], highs[index]}};
  }
};

/// The share that is saturated, with the low end judged from one list and the high from another.
double saturated_share(const std::vector<double>& for_low, const std::vector<double>& for_high) {
  const auto count =
      std::count_if(for_low.begin(), for_low.end(), [](double p) { return p < kSaturated; }) +
      std::count_if(for_high.begin(), for_high.end(), [](double p) { return p > 1 - kSaturated; });
  return std::min(1.0, static_cast<double>(count) / static_cast<double>(for_low.size()));
}

}  // namespace

Spread find_spread(const Survey& survey, bool yes_no) {
  const SortedMeans sorted(survey);
  double margin = 0;
  const auto percentile = [&](std::size_t percent) {
    const Figure figure = sorted.percentile(percent);
    margin = std::max(margin, figure.longer_arm());
    return figure.value;
  };
  Spread spread{percentile(0), percentile(5), percentile(50), percentile(95),
                percentile(kAllPercent)};
  if (survey.trials) spread.margin = margin;
  if (yes_no) {
    spread.saturated_share = saturated_share(sorted.means, sorted.means);
    spread.saturated_interval = {saturated_share(sorted.highs, sorted.lows),
                                 saturated_share(sorted.lows, sorted.highs)};
  }
  return spread;
}

}  // namespace killdice::analysis
