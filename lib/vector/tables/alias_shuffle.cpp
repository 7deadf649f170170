#include "vector/tables/alias_shuffle.hpp"

#include <algorithm>
#include <numeric>
#include <stdexcept>
#include <utility>

namespace killdice::vector {

// Sixteen columns hold seventeen shares: each takes the whole of the smallest, and is topped up
// from the largest. That is always enough, and the last column takes the last two.
AliasShuffle::AliasShuffle(const dice::Distribution& chances) {
  constexpr int kBits = 12;
  dice::Weights weights = dice::weigh(chances);
  const std::vector<int> cases = dice::take_whole_values(weights, kBits);
  escapes = dice::AliasTable(std::move(weights));

  // Each outcome's cases that have no column yet, and the outcome.
  std::vector<std::pair<int, int>> shares = {
      {(1 << kBits) - std::accumulate(cases.begin(), cases.end(), 0), kEscape}};
  for (std::size_t outcome = 0; outcome < cases.size(); ++outcome) {
    if (cases[outcome] > 0) shares.emplace_back(cases[outcome], outcome);
  }
  if (shares.size() > kShuffleEntries + 1) throw std::logic_error("too many outcomes to shuffle");

  for (int column = 0; column < kShuffleEntries; ++column) {
    std::erase_if(shares, [](const auto& share) { return share.first == 0; });
    const auto [smallest, largest] = std::minmax_element(shares.begin(), shares.end());
    const int taken = std::min(smallest->first, dice::kByteValues);
    first[column] = static_cast<std::uint8_t>(smallest->second);
    last_of_first[column] = last_below(taken);
    second[column] = static_cast<std::uint8_t>(largest->second);
    smallest->first -= taken;
    largest->first -= dice::kByteValues - taken;
  }
}

}  // namespace killdice::vector
