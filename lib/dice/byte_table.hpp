#pragma once

#include <cstdint>
#include <vector>

#include "dice/alias_table.hpp"

namespace killdice::dice {

inline constexpr int kByteValues = 256;

/// Draws from a distribution with one random byte, and is still exact.
///
/// An outcome of chance p gets floor(256p) of the byte's values, in order from 0. The few values
/// left at the top *escape*, and `settle` shares them out by the remainders. Every outcome's chance
/// is right to about 2^-46.
class ByteTable {
 public:
  explicit ByteTable(const Distribution& chances);

  /// For each outcome, the first byte value past its own. The last is the first that escapes.
  const std::vector<int>& ends() const { return ends_; }

  /// The outcome of a draw that escaped, from 64 more random bits.
  int settle(std::uint64_t bits) const { return escapes_.draw(bits); }
  const AliasTable& escapes() const { return escapes_; }

 private:
  std::vector<int> ends_;
  AliasTable escapes_;
};

}  // namespace killdice::dice
