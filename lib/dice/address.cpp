#include "dice/address.hpp"

namespace killdice::dice {
namespace {

std::uint32_t low(std::uint64_t word) { return static_cast<std::uint32_t>(word); }
std::uint32_t high(std::uint64_t word) { return static_cast<std::uint32_t>(word >> 32); }
std::uint64_t join(std::uint64_t low_half, std::uint64_t high_half) {
  return low_half | high_half << 32;
}

using Counter = std::array<std::uint32_t, 4>;
using Key = std::array<std::uint32_t, 2>;

/// Philox4x32-10 (Salmon, Moraes, Dror and Shaw, 2011). Its authors' library, Random123, is not
/// packaged for every system that killdice builds on.
Counter philox(Counter counter, Key key) {
  constexpr int kRounds = 10;
  constexpr std::array<std::uint64_t, 2> kMultipliers = {0xD2511F53, 0xCD9E8D57};
  constexpr Key kKeySteps = {0x9E3779B9, 0xBB67AE85};
  for (int round = 0; round < kRounds; ++round) {
    const std::uint64_t first = kMultipliers[0] * counter[0];
    const std::uint64_t second = kMultipliers[1] * counter[2];
    counter = {high(second) ^ counter[1] ^ key[0], low(second), high(first) ^ counter[3] ^ key[1],
               low(first)};
    key = {key[0] + kKeySteps[0], key[1] + kKeySteps[1]};
  }
  return counter;
}

}  // namespace

std::array<std::uint64_t, 2> seed_words(const Address& address, std::uint32_t index) {
  const Counter bits = philox({index, address.stage, low(address.block), high(address.block)},
                              {low(address.seed), high(address.seed)});
  return {join(bits[0], bits[1]), join(bits[2], bits[3])};
}

void fill_with_seeds(const Address& address, std::span<std::uint32_t> state) {
  auto next = state.begin();
  for (std::uint32_t index = 0; next != state.end(); ++index) {
    for (const std::uint64_t word : seed_words(address, index)) {
      *next++ = static_cast<std::uint32_t>(word);
      *next++ = static_cast<std::uint32_t>(word >> 32);
    }
  }
}

}  // namespace killdice::dice
