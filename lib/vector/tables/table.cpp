#include "vector/tables/table.hpp"

#include <algorithm>
#include <numeric>
#include <stdexcept>

namespace killdice::vector {

Table::Table(const std::vector<int>& entries)
    : low((entries.size() + kShuffleEntries - 1) / kShuffleEntries * kShuffleEntries),
      high(low.size()) {
  if (entries.size() > kMostEntries) throw std::logic_error("a lookup table is too long");
  for (std::size_t i = 0; i < entries.size(); ++i) {
    if (entries[i] < 0 || entries[i] > kMostInWord) {
      throw std::logic_error("a lookup table's entry does not fit a lane");
    }
    low[i] = static_cast<std::uint8_t>(entries[i]);
    high[i] = static_cast<std::uint8_t>(entries[i] >> 8);
  }
}

PercentDie::PercentDie(const std::vector<int>& percentages) {
  int grain = 100;
  for (const int percent : percentages) grain = std::gcd(grain, percent);
  sides = 100 / grain;
}

DrawTables::DrawTables(const std::vector<dice::Distribution>& distributions)
    : tables(distributions.begin(), distributions.end()),
      lowest(tables.size() + kShuffleEntries),
      last_direct(lowest.size()) {
  for (std::size_t index = 0; index < tables.size(); ++index) {
    const std::vector<int>& ends = tables[index].ends();
    // The outcomes from `first` to `last` have byte values of their own.
    const auto first = std::upper_bound(ends.begin(), ends.end(), 0);
    const auto last = std::lower_bound(ends.begin(), ends.end(), ends.back());
    lowest[index] = static_cast<std::uint8_t>(first - ends.begin());
    last_direct[index] = last_below(ends.back());
    const auto count = static_cast<std::size_t>(last - first);
    step_counts.push_back(static_cast<int>(count));
    steps.resize(std::max(steps.size(), (count | 1) * plane_size()), last_below(dice::kByteValues));
    for (std::size_t step = 0; step < count; ++step) {
      steps[step * plane_size() + index] = last_below(*(first + static_cast<int>(step)));
    }
  }
}

std::uint64_t size_block(double trial_steps, std::uint64_t most) {
  constexpr double kBlockSteps = 1e9;
  constexpr std::uint64_t kSmallestBlock = 128;
  std::uint64_t trials = most;
  while (trials > kSmallestBlock && static_cast<double>(trials) * trial_steps > kBlockSteps) {
    trials /= 2;
  }
  return trials;
}

}  // namespace killdice::vector
