#include "vector/compiled/counts.hpp"

#include "vector/distinct.hpp"

namespace killdice::vector {
namespace {

/// Calls `add` with a result, one of its values, and some of the trials that had it.
template <class Add>
void for_each_count(const Plan& plan, const Played& played, const Add& add) {
  for (std::size_t i = 0; i < plan.counts.size(); ++i) {
    const Count& count = plan.counts[i];
    const auto add_uses = [&](int value, std::uint32_t trials) {
      if (trials == 0) return;
      for (const Count::Use& use : count.uses) {
        const double entry = use.table.entries.empty() ? value : use.table.at(value);
        add(use.metric, static_cast<int>(use.offset + use.scale * entry), trials);
      }
    };
    int value = count.low;
    for (const std::uint32_t trials : played.counts[i].near) add_uses(value++, trials);
    for_each_distinct<std::int32_t>(played.counts[i].far, add_uses);
  }
}

}  // namespace

void add_counts(const Plan& plan, const Played& played, std::size_t first, bool has_given,
                model::Tally& tally) {
  std::vector<std::uint64_t> zeros(has_given ? tally.histograms.size() : 0);
  for_each_count(plan, played, [&](std::size_t result, int value, std::uint32_t trials) {
    if (has_given && value == 0) {
      zeros[first + result] += trials;
    } else {
      tally.add(first + result, value, trials);
    }
  });
  for (std::size_t metric = first; metric < zeros.size(); ++metric) {
    const std::uint64_t unfit = metric + 1 < zeros.size() ? zeros.back() : 0;
    tally.add(metric, 0, zeros[metric] - unfit);
  }
}

}  // namespace killdice::vector
