#pragma once

#include <optional>
#include <span>

#include "exact/rules/loops/chain.hpp"

namespace killdice::exact::rules {

/// Trials in an unexplored state, at the start of a round.
struct Stranger {
  Index state = 0;
  /// A number for each counter.
  const Word* totals = nullptr;
  double chance = 0;
};

/// One round, for trials that have the same totals. The edges have their chances in them.
struct Mixture {
  const Word* totals = nullptr;
  Edges edges;
};

/// Chooses how a round is played from unexplored states. To explore a state costs as much as all
/// the ways in which its round can go, but only once. To take the states through the round together
/// lets them merge at every throw, but is done again in every round. So, as in the ski rental
/// problem, it mixes them until that has cost about as much as exploring would.
class Mixer {
 public:
  Mixer(Chain& chain, Budget& budget) : chain_(chain), budget_(budget), times_mixed_(budget) {}

  /// Afterwards each stranger's state is explored, or else it is in one of the mixtures.
  Store<Mixture> explore_or_mix(std::span<const Stranger> strangers);

 private:
  std::optional<Store<Mixture>> mix(std::span<const Stranger> strangers, Work most_work);

  Chain& chain_;
  Budget& budget_;
  /// For each state.
  Store<Index> times_mixed_;
  /// Mixing is not tried in a round that would cost less than this to explore.
  Work least_price_ = kLeastPrice;
  static constexpr Work kLeastPrice = 3'000'000;
};

}  // namespace killdice::exact::rules
