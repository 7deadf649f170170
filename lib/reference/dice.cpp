#include "reference/dice.hpp"

#include <array>
#include <cstdint>

namespace killdice::reference {
namespace {

boost::random::mt19937 seeded_generator(const dice::Address& address) {
  std::array<std::uint32_t, boost::random::mt19937::state_size> state{};
  dice::fill_with_seeds(address, state);
  auto first = state.begin();
  return {first, state.end()};
}

}  // namespace

RandomDice::RandomDice(const dice::Address& address) : bits_(seeded_generator(address)) {}

}  // namespace killdice::reference
