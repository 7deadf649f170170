#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "exact/rules/loops/chain.hpp"
#include "exact/rules/loops/mixer.hpp"

namespace killdice::exact::rules {

/// Follows trials through a loop's chain, round by round, until next to none are left in it. If
/// they keep coming back to the same states, it solves for the rest of their rounds at once.
class Flow {
 public:
  /// `output` is the shape of the values that the task gives.
  Flow(Context& context, const Task& task, const Shape& output);

  Chain& chain() { return chain_; }

  /// Puts trials in a state before their first round. `totals` has a number for each counter.
  void put(Index state, const Word* totals, double chance);

  /// Follows all that were put, and adds the loop's outputs to `ends`. If `stops_at_fault`, it
  /// leaves off as soon as their faults count.
  void follow(States& ends, bool stops_at_fault);

 private:
  /// Where a counter's total is written.
  struct Total {
    int counter;
    BitField field;
  };

  void arrive(Index place, double chance);
  Index next_place(Index state, const Word* totals, const Word* gains);
  double begin_round();
  Index state_at(Index place) const;
  const Word* totals_at(Index place) const;
  Store<Mixture> meet_strangers();
  void go_on(std::span<const Edge> edges, const Word* totals, double chance);
  void leave(std::span<const Edge> edges, const Word* totals, double chance, States& ends);
  void play_round(States& ends);
  bool finish_at_once(std::int64_t rounds_left, double entered, States& ends);
  void end_in_fault(double chance, States& ends);

  Budget& budget_;
  Chain chain_;
  Mixer mixer_;
  bool is_while_;
  FaultCode endless_;
  BitField fault_;
  std::vector<Total> totals_;

  // Trials are at *places*. With no counters a place is a state. Otherwise it is a key, of a state
  // and then the totals, and places are numbered afresh for each round.
  KeySet places_;
  KeySet next_places_;
  Store<Share> now_;
  /// The chance at each place in the next round, and the places where that is not 0.
  Store<double> next_;
  Store<Index> reached_;

  // Of the present call of `follow`.
  double failed_ = 0;
  std::uint64_t edges_walked_ = 0;
  /// Of the different states that it has been to.
  std::uint64_t edges_seen_ = 0;
  /// Whether the last round came to any state for the first time.
  bool has_news_ = false;
  Index call_ = 0;
  /// For each state, the last call that came to it.
  Store<Index> last_call_;

  std::vector<Word> key_;
};

}  // namespace killdice::exact::rules
