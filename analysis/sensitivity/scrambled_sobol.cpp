#include "analysis/sensitivity/sobol_points.hpp"

#include <bit>
#include <boost/random/sobol.hpp>
#include <limits>

#include "dice/address.hpp"

// Randomised quasi-Monte Carlo: Sobol's (1967) sequence under Owen's (1995) nested scrambling.
namespace killdice::analysis {
namespace {

constexpr int kBits = 32;
/// Counts down from here, far from the stages that throw dice.
constexpr std::uint32_t kFirstScrambleStage = std::numeric_limits<std::uint32_t>::max();

/// Flips each bit by a coin that depends on the bits above it. The first `depth` bits tell all the
/// points apart, so those below can be drawn at once.
std::uint32_t scramble(std::uint32_t coordinate, int depth, dice::Address address,
                       std::uint32_t dimension) {
  const auto coins = [&](int bits_above) {
    const std::uint64_t marked = std::uint64_t{1} << kBits | coordinate;
    address.block = marked >> (kBits - bits_above);
    return dice::seed_words(address, dimension)[0];
  };
  std::uint64_t flips = coins(depth) >> (kBits + depth);
  for (int bit = 0; bit < depth; ++bit) flips |= (coins(bit) & 1) << (kBits - 1 - bit);
  return coordinate ^ static_cast<std::uint32_t>(flips);
}

}  // namespace

std::vector<UnitPoint> scrambled_sobol(std::size_t points, std::size_t dimensions,
                                       std::uint64_t seed, std::uint32_t replicate) {
  boost::random::sobol_engine<std::uint32_t, kBits> sequence(dimensions);
  const dice::Address address{seed, kFirstScrambleStage - replicate};
  const auto depth = static_cast<int>(std::bit_width(points - 1));

  std::vector<UnitPoint> all(points, UnitPoint(dimensions));
  for (std::size_t point = 0; point < points; ++point) {
    for (std::size_t dimension = 0; dimension < dimensions; ++dimension) {
      // Boost's sequence begins after the origin.
      all[point][dimension] = scramble(point == 0 ? 0 : sequence(), depth, address, dimension);
    }
  }
  return all;
}

}  // namespace killdice::analysis
