#pragma once

#include <map>
#include <stop_token>
#include <vector>

#include "exact/chances.hpp"
#include "exact/mortar/exposure.hpp"

namespace killdice::exact {

/// The most men that may be within reach of one template. A product of their saves must fit in 64
/// bits, and rounding grows about threefold with each.
inline constexpr int kMostMenInReach = 24;

/// The chance of each number of bombs that can be fired, the largest number first.
using Bombs = std::map<int, double, std::greater<>>;

/// The steps that `add_casualties` takes.
double casualty_steps(const Exposure& exposure, const Bombs& bombs);

/// Adds what these bombs do to the distribution of men `killed` and to each man's chance in `men`.
void add_casualties(const Exposure& exposure, Bombs bombs, Distribution& killed,
                    std::vector<double>& men, const std::stop_token& stop);

}  // namespace killdice::exact
