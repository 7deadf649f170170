#include "dice/address.hpp"

// Random123's own SSE and AES helpers are not needed, and tie the code to one processor.
#define R123_USE_SSE 0
#define R123_USE_AES_NI 0
#include <Random123/philox.h>

namespace killdice::dice {
namespace {

std::uint32_t low(std::uint64_t word) { return static_cast<std::uint32_t>(word); }
std::uint32_t high(std::uint64_t word) { return static_cast<std::uint32_t>(word >> 32); }
std::uint64_t join(std::uint64_t low_half, std::uint64_t high_half) {
  return low_half | high_half << 32;
}

}  // namespace

std::array<std::uint64_t, 2> seed_words(const Address& address, std::uint32_t index) {
  const r123::Philox4x32::ctr_type counter = {
      {index, address.stage, low(address.block), high(address.block)}};
  const r123::Philox4x32::key_type key = {{low(address.seed), high(address.seed)}};
  const auto bits = r123::Philox4x32()(counter, key);
  return {join(bits[0], bits[1]), join(bits[2], bits[3])};
}

}  // namespace killdice::dice
