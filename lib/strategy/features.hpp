#pragma once

#include <vector>

#include "strategy/offer.hpp"

// A learned strategy has a weight for each *feature*, and an option's odds are 2 to the power of
// the sum of its own: a log-linear, or softmax, policy. Saved strategies depend on all of this.
namespace killdice::strategy {

/// What the usual option has, besides its own facts.
inline constexpr Fact kUsualFact = {model::key_of("(usual)"), model::kNoneKey};

/// Adds the features that one fact gives an option: the fact itself, and the fact crossed with each
/// thing that is looked at. A number also counts by the bands that it is in (tile coding), so that
/// what is learned of it serves for its neighbours.
///
/// It gives how many of the first that it adds are *telling*: the crossed ones, or if nothing is
/// looked at all of them. A strategy that has none of those knows nothing of the fact here.
std::size_t add_features(std::span<const Fact> seen, const Fact& fact, std::vector<Key>& features);

/// By the four operations that IEEE 754 fixes, so that every machine has the same.
double power_of_two(double exponent);

}  // namespace killdice::strategy
