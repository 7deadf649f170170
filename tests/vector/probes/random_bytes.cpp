// Writes the vector engine's random bytes without end, for a test battery to read: about as many
// from each block of seed 1 as a block of walls uses, and then the next block's.
#include <cstdio>

#include "vector/probes/probes.hpp"

int main() {
  constexpr std::size_t kBytesPerBlock = 1 << 19;
  const killdice::vector::Probes best = killdice::vector::all_probes().front();
  for (killdice::dice::Address address;; ++address.block) {
    const std::vector<std::uint8_t> bytes = best.random_bytes(address, kBytesPerBlock);
    if (std::fwrite(bytes.data(), 1, bytes.size(), stdout) != bytes.size()) return 0;
  }
}
