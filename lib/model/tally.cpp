#include "model/tally.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <stdexcept>

namespace killdice::model {
namespace {

template <class Weight>
void check_each(const std::vector<BasicHistogram<Weight>>& histograms,
                std::span<const Metric> metrics) {
  for (std::size_t i = 0; i < metrics.size(); ++i) {
    const BasicHistogram<Weight>& found = histograms[i];
    const Bounds allowed = metrics[i].bounds;
    if (found.empty()) continue;
    if (found.lowest() >= allowed.least && found.highest() <= allowed.greatest) continue;
    throw std::logic_error(fmt::format("{} ran from {} to {}, but is declared as {} to {}",
                                       metrics[i].name, found.lowest(), found.highest(),
                                       allowed.least, allowed.greatest));
  }
}

}  // namespace

void Tally::add_trial(std::span<const int> values) {
  ++trials;
  std::size_t metric = 0;
  for (const int value : values) add(metric++, value);
}

void Tally::set_reach(std::span<const Reach> each) {
  for (std::size_t i = 0; i < each.size(); ++i) histograms[i].set_reach(each[i]);
}

Tally& Tally::operator+=(const Tally& other) {
  trials += other.trials;
  histograms.resize(std::max(histograms.size(), other.histograms.size()));
  for (std::size_t i = 0; i < other.histograms.size(); ++i) histograms[i] += other.histograms[i];
  items.resize(std::max(items.size(), other.items.size()));
  for (std::size_t i = 0; i < other.items.size(); ++i) items[i] += other.items[i];
  log += other.log;
  return *this;
}

bool was_counted(const Outcome& outcome, std::size_t metric) {
  return with_histograms(outcome, [&](const auto& all) { return !all[metric].empty(); });
}

void check_bounds(const Tally& tally, std::span<const Metric> metrics) {
  check_each(tally.histograms, metrics);
}

void check_bounds(const Odds& odds, std::span<const Metric> metrics) {
  check_each(odds.distributions, metrics);
}

}  // namespace killdice::model
