#pragma once

#include <cstdint>
#include <vector>

#include "dice/distributions.hpp"

namespace killdice::dice {

/// Splits 64 random bits into a number below `count` and what is left of them, which is random
/// again. Each number's chance is right to 2^-64.
inline int take_below(std::uint64_t& bits, std::uint64_t count) {
  const auto number = static_cast<int>(static_cast<__uint128_t>(bits) * count >> 64);
  bits *= count;
  return number;
}

/// Whole numbers in proportion to chances. They add up to 2^48, unless they are remainders.
using Weights = std::vector<std::uint64_t>;

/// Leaves out the impossible outcomes at the end.
Weights weigh(const Distribution& chances);

/// Gives an outcome of chance p floor(p 2^bits) of the values of so many random bits, and leaves
/// the remainders in `weights`.
std::vector<int> take_whole_values(Weights& weights, int bits);

/// Draws from a distribution with 64 random bits, by Walker's (1977) alias method. Every outcome's
/// chance is right to about 2^-46.
class AliasTable {
 public:
  AliasTable() = default;
  /// If all the weights are 0, there is nothing to draw.
  explicit AliasTable(Weights weights);

  std::size_t outcomes() const { return columns_.size(); }

  int draw(std::uint64_t bits) const {
    const int outcome = take_below(bits, outcomes());
    const std::uint64_t column = columns_[outcome];
    const auto alias = static_cast<int>(column & kAliasMask);
    // No branch, because this choice cannot be predicted.
    return alias ^ ((outcome ^ alias) & -int{bits < (column & ~kAliasMask)});
  }

 private:
  static constexpr int kAliasBits = 16;
  static constexpr std::uint64_t kAliasMask = (1 << kAliasBits) - 1;

  /// For each outcome, a 48-bit chance to keep it, above the outcome to give otherwise.
  std::vector<std::uint64_t> columns_;
};

}  // namespace killdice::dice
