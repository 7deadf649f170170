#pragma once

#include <cstdint>
#include <vector>

#include "dice/distributions.hpp"

namespace killdice::dice {

inline constexpr int kByteValues = 256;

/// Splits 64 random bits into a number below `count` and what is left of them, which is random
/// again. Each number's chance is right to 2^-64.
inline int take_below(std::uint64_t& bits, std::uint64_t count) {
  const auto number = static_cast<int>(static_cast<__uint128_t>(bits) * count >> 64);
  bits *= count;
  return number;
}

/// Draws from a distribution with one random byte, and is still exact.
///
/// An outcome of chance p gets floor(256p) of the byte's values, in order from 0. The few values
/// left at the top *escape*, and `settle` shares them out by the remainders, with Walker's alias
/// method. Every outcome's chance is right to about 2^-46.
class ByteTable {
 public:
  explicit ByteTable(const Distribution& chances);

  /// For each outcome, the first byte value past its own. The last is the first that escapes.
  const std::vector<int>& ends() const { return ends_; }

  /// The outcome of a draw that escaped, from 64 more random bits.
  int settle(std::uint64_t bits) const {
    const int outcome = take_below(bits, columns_.size());
    const std::uint64_t column = columns_[outcome];
    const auto alias = static_cast<int>(column & kAliasMask);
    // No branch, because this choice cannot be predicted.
    return alias ^ ((outcome ^ alias) & -int{bits < (column & ~kAliasMask)});
  }

 private:
  static constexpr int kAliasBits = 16;
  static constexpr std::uint64_t kAliasMask = (1 << kAliasBits) - 1;

  void share_out(std::vector<std::uint64_t> remainders);

  std::vector<int> ends_;
  /// For each outcome, a 48-bit chance to keep it, above the outcome to give otherwise.
  std::vector<std::uint64_t> columns_;
};

}  // namespace killdice::dice
