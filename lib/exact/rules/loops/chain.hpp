#pragma once

#include <optional>
#include <span>
#include <vector>

#include "exact/rules/pass.hpp"

namespace killdice::exact::rules {

/// One way for a round to go.
struct Edge {
  /// A state of the chain, or one of its exits.
  Index to = 0;
  /// What it adds to the counters; see Chain::gains.
  Index gains = 0;
  double chance = 0;
};

struct Edges {
  /// To states.
  Store<Edge> onward;
  /// To exits.
  Store<Edge> outward;

  explicit Edges(Budget& budget) : onward(budget), outward(budget) {}
};

struct Share {
  Index place = 0;
  double chance = 0;
};

/// A loop as a Markov chain, whose state is whatever a round reads. A state's edges are found when
/// a trial first comes to it, and kept for every later time that the loop is entered.
class Chain {
 public:
  /// `output` is the shape of the values that the task gives.
  Chain(Context& context, const Task& task, const Shape& output);

  /// Its fields are the carried values that are states, and then the invariants.
  const Shape& shape() const { return pass_.plan().input; }
  Index size() const { return states_.size(); }
  Index state_of(const Word* key);
  const Word* key(Index state) const { return states_[state]; }
  std::span<const Word> invariant_bits() const { return invariant_bits_; }

  bool is_explored(Index state) const { return rounds_[state].first != nullptr; }
  /// Each must be unexplored, and listed once.
  void explore(std::span<const Index> states);

  /// Both are empty for a state that is unexplored.
  std::span<const Edge> onward(Index state) const {
    return {rounds_[state].first, rounds_[state].onward};
  }
  std::span<const Edge> outward(Index state) const {
    return {rounds_[state].first + rounds_[state].onward, rounds_[state].outward};
  }

  /// One round from a mixture of states with the same invariants, which is not remembered. It gives
  /// nothing once the budget has spent more than `limit`.
  std::optional<Edges> mix(std::span<const Share> states, Work limit);

  /// The loop's output at an exit, with nothing written for its counters.
  const Word* exit(Index index) const { return exits_[index]; }
  int counters() const { return static_cast<int>(gain_fields_.size()); }
  /// A number for each counter, in two's complement.
  const Word* gains(Index index) const { return gains_[index]; }

 private:
  /// A state's edges: so many onward, and then so many outward.
  struct Round {
    const Edge* first = nullptr;
    Index onward = 0;
    Index outward = 0;
  };

  Index gains_in(const Word* ending);
  /// `state` is any that has the round's invariants.
  void add_edges(Index state, const Ending& ending, Edges& edges);
  Round keep(const Edges& edges);

  Budget& budget_;
  Pass pass_;
  // From the end of a round.
  BitField again_;
  std::vector<Move> to_state_;
  std::vector<Move> to_exit_;
  std::vector<BitField> gain_fields_;
  /// The bits of a state that are its invariants.
  std::vector<Word> invariant_bits_;
  BitField fault_;

  KeySet states_;
  KeySet exits_;
  KeySet gains_;
  Store<Round> rounds_;
  /// None ever grows past its capacity, so edges stay where they are.
  std::vector<Store<Edge>> blocks_;
  Edges found_;
  std::vector<Word> key_;
};

}  // namespace killdice::exact::rules
