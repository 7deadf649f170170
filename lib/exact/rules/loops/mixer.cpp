#include "exact/rules/loops/mixer.hpp"

#include <algorithm>
#include <functional>
#include <utility>
#include <vector>

namespace killdice::exact::rules {
namespace {

/// This many states are explored to learn what the rest would cost.
constexpr std::size_t kStatesSampled = 16;
/// Mixing must save this many times over, even if no state ever comes back.
constexpr double kLeastSaving = 3;
/// After a try in vain, the next waits for a round that is this many times dearer.
constexpr Work kBackOff = 4;

constexpr Work kWorkToSort = 30;

}  // namespace

Store<Mixture> Mixer::explore_or_mix(std::span<const Stranger> strangers) {
  budget_.spend(kWorkToSort * strangers.size());
  Store<Index> states(budget_);
  states.reserve(strangers.size());
  for (const Stranger& stranger : strangers) states.push_back(stranger.state);
  if (chain_.counters() > 0) {
    std::sort(states.begin(), states.end());
    states.erase(std::unique(states.begin(), states.end()), states.end());
  }
  const std::size_t sampled = std::min(kStatesSampled, states.size());
  const std::span<const Index> rest = std::span(states).subspan(sampled);
  const Work start = budget_.spent();
  chain_.explore(std::span(states).first(sampled));
  const Work price = (budget_.spent() - start) / sampled * rest.size();

  if (price >= least_price_) {
    times_mixed_.resize(chain_.size());
    double times = 0;
    for (const Index state : rest) times += times_mixed_[state]++;
    const double rent = price / (kLeastSaving + times / static_cast<double>(rest.size()));
    if (auto mixtures = mix(strangers, static_cast<Work>(rent))) return std::move(*mixtures);
    least_price_ = kBackOff * price;
  }
  chain_.explore(rest);
  return Store<Mixture>(budget_);
}

std::optional<Store<Mixture>> Mixer::mix(std::span<const Stranger> strangers, Work most_work) {
  const Work limit = budget_.spent() + most_work;
  // A round forgets its invariants, and never had the totals. So trials mix only if both are equal.
  const std::span<const Word> invariants = chain_.invariant_bits();
  std::vector<Word> key(invariants.size() + chain_.counters());
  KeySet alike(static_cast<int>(key.size()), budget_);
  Store<std::pair<const Word*, Store<Share>>> groups(budget_);
  for (const Stranger& stranger : strangers) {
    if (chain_.is_explored(stranger.state)) continue;
    budget_.spend(alike.work_to_insert());
    const auto totals = std::transform(invariants.begin(), invariants.end(),
                                       chain_.key(stranger.state), key.begin(), std::bit_and());
    std::copy_n(stranger.totals, chain_.counters(), totals);
    const Index group = alike.insert(key.data());
    if (group == groups.size()) groups.emplace_back(stranger.totals, Store<Share>(budget_));
    groups[group].second.push_back({stranger.state, stranger.chance});
  }
  Store<Mixture> mixtures(budget_);
  for (const auto& [totals, shares] : groups) {
    std::optional<Edges> edges = chain_.mix(shares, limit);
    if (!edges) return std::nullopt;
    mixtures.push_back({totals, std::move(*edges)});
  }
  return mixtures;
}

}  // namespace killdice::exact::rules
