#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

// Randomised quasi-Monte Carlo: Sobol's (1967) sequence under Owen's (1995) nested scrambling.
namespace killdice::analysis {

/// A point of the unit cube, each coordinate in 2^-32s.
using UnitPoint = std::vector<std::uint32_t>;

/// The first points of Sobol's sequence, from the origin, under Owen's nested scrambling. Each is
/// uniform over the cube, and together they are as even as the sequence is. Replicates are
/// independent.
std::vector<UnitPoint> scrambled_sobol(std::size_t points, std::size_t dimensions,
                                       std::uint64_t seed, std::uint32_t replicate);

}  // namespace killdice::analysis
