#pragma once

#include <cstddef>
#include <vector>

#include "dice/distributions.hpp"

// Arithmetic on distributions. Nothing here subtracts, so a small chance keeps its digits and an
// impossible value stays at exactly 0. A "distribution" may be part of one, and add up to less
// than 1.
namespace killdice::exact {

using dice::Distribution;

inline constexpr int kPercent = 100;

inline double chance_of(int percent) { return static_cast<double>(percent) / kPercent; }
inline double chance_against(int percent) { return chance_of(kPercent - percent); }

double total(const Distribution& distribution);

/// All of `weight` on one value.
Distribution only(std::size_t value, double weight = 1);

/// The successes in `tries` tries that each succeed in `ways` ways out of `of`. Unlike
/// `dice::hits`, its time grows only in step with the tries, of which there can be thousands.
Distribution binomial(int tries, int ways, int of);
Distribution binomial(int tries, double chance);

/// These lengthen `sum` as needed.
void add_at(Distribution& sum, std::size_t value, double weight);
void add_scaled(Distribution& sum, const Distribution& part, double weight = 1);

/// Counts every value above `most` as `most`.
Distribution capped(Distribution distribution, std::size_t most);

}  // namespace killdice::exact
