#pragma once

#include <array>
#include <cstdint>
#include <span>

namespace killdice::dice {

/// Goes up whenever a release changes the counts that a seed gives. Results record it as `stream`.
inline constexpr int kStream = 2;
/// The same for rules files, whose counts may change while the built-in kinds' do not.
inline constexpr int kRulesFileStream = 102;

/// Where a block of trials gets its randomness. Nothing else enters into it: not the thread, the
/// vector width, the cell or the parameters.
struct Address {
  std::uint64_t seed = 1;
  /// Independent runs under one seed, such as the rounds of a search. A plain run is stage 0.
  std::uint32_t stage = 0;
  std::uint64_t block = 0;
};

/// The `index`th 128 random bits of an address, from Philox4x32-10. They seed the fast generators.
std::array<std::uint64_t, 2> seed_words(const Address& address, std::uint32_t index);

/// Fills a generator's whole state, a multiple of four words, so that no two blocks start alike.
void fill_with_seeds(const Address& address, std::span<std::uint32_t> state);

}  // namespace killdice::dice
