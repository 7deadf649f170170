#include "reference/dice.hpp"

#include <array>
#include <cstdint>

namespace killdice::reference {
namespace {

/// Fills the generator's whole state from the address, so that no two blocks start alike.
boost::random::mt19937 seeded_generator(const dice::Address& address) {
  std::array<std::uint32_t, boost::random::mt19937::state_size> state{};
  auto next = state.begin();
  for (std::uint32_t index = 0; next != state.end(); ++index) {
    for (const std::uint64_t word : dice::seed_words(address, index)) {
      *next++ = static_cast<std::uint32_t>(word);
      *next++ = static_cast<std::uint32_t>(word >> 32);
    }
  }
  auto first = state.begin();
  return {first, state.end()};
}

}  // namespace

RandomDice::RandomDice(const dice::Address& address) : bits_(seeded_generator(address)) {}

}  // namespace killdice::reference
