#include "analysis/price/leads.hpp"

#include <utility>

namespace killdice::analysis {

int Lead::side_of(const Lead& other) const {
  // A difference of exact odds, each of them a long sum, can be out by this much.
  constexpr double kRoundingOfLeads = 1e-9;
  if (bounds.low > other.bounds.high + kRoundingOfLeads) return 1;
  return bounds.high < other.bounds.low - kRoundingOfLeads ? -1 : 0;
}

std::optional<Estimate> Leads::look_up(const Armies& armies) {
  if (const auto known = played_.find(armies); known != played_.end()) return known->second;
  wanted_.insert(armies);
  is_waiting_ = true;
  return std::nullopt;
}

// A search plays all its armies on the same dice, so their errors are added as they stand.
std::optional<Lead> Leads::of(const WeightedArmies& parts) {
  is_waiting_ = false;
  Lead lead;
  bool is_whole = true;
  for (const auto& [share, armies] : parts) {
    if (armies.units[kOurs] == armies.units[kTheirs] &&
        armies.counts[kOurs] == armies.counts[kTheirs])
      continue;
    const std::optional<Estimate> ours = look_up(armies);
    const std::optional<Estimate> theirs = look_up(armies.swapped());
    if (!ours || !theirs || !ours->interval || !theirs->interval) {
      is_whole = false;
      continue;
    }
    lead.mean += share * (ours->mean - theirs->mean);
    lead.bounds.low += share * (ours->interval->low - theirs->interval->high);
    lead.bounds.high += share * (ours->interval->high - theirs->interval->low);
  }
  return is_whole ? std::optional(lead) : std::nullopt;
}

std::vector<Armies> Leads::take_wanted() {
  const std::set<Armies> wanted = std::exchange(wanted_, {});
  return {wanted.begin(), wanted.end()};
}

}  // namespace killdice::analysis
