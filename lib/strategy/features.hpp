#pragma once

#include <vector>

#include "strategy/offer.hpp"

// A learned strategy has a weight for each *feature*, and an option's odds are 2 to the power of
// the sum of its own: a log-linear, or softmax, policy. Saved strategies depend on all of this.
namespace killdice::strategy {

/// The feature that the usual option always has.
inline constexpr Key kUsualFeature = model::scrambled(5);

/// Adds the features of one option: each of its facts, and that it is the usual one, alone and
/// crossed with each thing that is looked at. A number also counts by the band that it is in (tile
/// coding), so that what is learned of it serves for its neighbours.
///
/// Those that it adds first cross a fact with what is looked at, or are the facts alone if nothing
/// is. It gives their number. A strategy that has none of them knows nothing of the option here.
std::size_t add_features(const Offer& offer, int option, std::vector<Key>& features);

/// By the four operations that IEEE 754 fixes, so that every machine has the same.
double power_of_two(double exponent);

}  // namespace killdice::strategy
