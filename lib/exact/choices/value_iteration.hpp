#pragma once

#include <array>
#include <cmath>

#include "exact/choices/components.hpp"

namespace killdice::exact::choices {

/// Values that differ by less than this, relative to one that is above 1, are taken to be equal.
inline constexpr double kTie = 1e-11;
inline bool are_tied(double a, double b) {
  return std::abs(a - b) <= kTie * std::max(1.0, std::abs(a));
}

struct Solution {
  /// The mean of the aim from each state on. It is not a number where no play is sure to end,
  /// and each side keeps clear of such states if it can. None is a number if there is any state in
  /// which the sides could end the game and would rather not.
  Store<double> values;
  /// By edge, for choices that could go round for ever: that it comes no nearer to an end.
  Store<bool> stalls;
};

/// The edge that a side takes in a choice with each label; or null, if it plays its best.
using Orders = std::array<const Store<std::uint16_t>*, model::kSides>;

/// Topological value iteration (Dai and Goldsmith, 2007): backward induction over the components,
/// with Gauss-Seidel sweeps inside each.
Solution iterate_values(const GameGraph& graph, const Components& components, Orders orders,
                        Budget& budget);

}  // namespace killdice::exact::choices
