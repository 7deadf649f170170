#pragma once

#include <functional>
#include <span>
#include <vector>

#include "exact/choices/walker.hpp"
#include "exact/rules/states/states.hpp"
#include "strategy/offer.hpp"

namespace killdice::exact::choices {

using rules::Index;

/// Every state that a game can come to: a turn-based stochastic game, or with one side a Markov
/// decision process. The first state is the start.
struct GameGraph {
  /// The first two are the sides.
  enum class Owner : std::uint8_t { high, low, dice, end, endless };
  struct State {
    Index first_edge = 0;
    /// Of the dice, where its edges' chances begin. Of an end, the place of its value among those
    /// numbers. Of a side, the label that its choice was given.
    Index detail = 0;
    std::uint16_t edges = 0;
    Owner owner = Owner::endless;

    bool is_choice() const { return owner <= Owner::low; }
  };

  explicit GameGraph(Budget& budget)
      : states(budget), targets(budget), rewards(budget), numbers(budget) {}

  Store<State> states;
  /// By edge. There are no rewards at all unless the game has a Total.
  Store<Index> targets;
  Store<double> rewards;
  Store<double> numbers;

  Index size() const { return static_cast<Index>(states.size()); }
  double reward(Index edge) const { return rewards.empty() ? 0 : rewards[edge]; }
};

/// What becomes of a choice: either each option has a chance, or it is left open.
struct Ruling {
  std::span<const double> chances{};
  /// Of an open one: the edge that each option belongs to, from 0. Among the options of one edge
  /// the player picks at random.
  std::span<const int> edges{};
  Index label = 0;
};
/// Is asked once for each state that is a choice.
using Referee = std::function<Ruling(Index state, const strategy::Offer& offer)>;

/// Throws OverBudget, and Walker::Failed if any play comes to a fault.
GameGraph explore(const Ssa& ssa, const model::Aim& aim, const Referee& referee, Budget& budget);

}  // namespace killdice::exact::choices
