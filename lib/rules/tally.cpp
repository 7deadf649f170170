#include "rules/tally.hpp"

#include <algorithm>

namespace killdice::rules {
namespace {

void add_counts(std::vector<std::uint64_t>& sum, const std::vector<std::uint64_t>& counts) {
  sum.resize(std::max(sum.size(), counts.size()));
  for (std::size_t i = 0; i < counts.size(); ++i) sum[i] += counts[i];
}

}  // namespace

void Tally::add_trial(std::span<const int> values, const Tests& tests) {
  ++trials;
  std::size_t metric = 0;
  for (const int value : values) add(metric++, value);
  for (const Test& test : tests) add(metric++, test.holds(values));
}

Tally& Tally::operator+=(const Tally& other) {
  trials += other.trials;
  histograms.resize(std::max(histograms.size(), other.histograms.size()));
  for (std::size_t i = 0; i < other.histograms.size(); ++i) {
    add_counts(histograms[i], other.histograms[i]);
  }
  add_counts(men, other.men);
  return *this;
}

}  // namespace killdice::rules
