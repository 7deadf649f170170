#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "exact/rules/loops/chain.hpp"

namespace killdice::exact::rules {

/// What becomes of trials in a chain in the long run.
struct Absorbed {
  /// The expected number of rounds that begin in each state.
  Store<Share> visits;
  /// The chance of coming to states that can never be left.
  double trapped = 0;
  /// The chance of coming to a state that is unexplored.
  double strayed = 0;
};

/// Solves for trials that start in these states, by linear algebra. It gives nothing if that would
/// be far more work than `worth`, or unless all but the trapped surely leave within `rounds_left`.
std::optional<Absorbed> absorb(const Chain& chain, std::span<const Share> starts,
                               std::int64_t rounds_left, Work worth, Budget& budget);

}  // namespace killdice::exact::rules
