#include "dice/byte_table.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

namespace killdice::dice {
namespace {

constexpr int kWeightBits = 48;
constexpr int kRemainderBits = kWeightBits - 8;
constexpr std::uint64_t kCertain = std::uint64_t{1} << kWeightBits;

/// Whole weights that add up to exactly `kCertain`, without the impossible outcomes at the end.
std::vector<std::uint64_t> weigh(const Distribution& chances) {
  std::vector<std::uint64_t> weights;
  weights.reserve(chances.size());
  for (const double chance : chances) weights.push_back(std::llround(chance * kCertain));
  const std::uint64_t sum = std::accumulate(weights.begin(), weights.end(), std::uint64_t{0});
  *std::max_element(weights.begin(), weights.end()) += kCertain - sum;
  while (weights.back() == 0) weights.pop_back();
  return weights;
}

}  // namespace

ByteTable::ByteTable(const Distribution& chances) {
  std::vector<std::uint64_t> weights = weigh(chances);
  int end = 0;
  for (std::uint64_t& weight : weights) {
    end += static_cast<int>(weight >> kRemainderBits);
    ends_.push_back(end);
    weight &= (std::uint64_t{1} << kRemainderBits) - 1;
  }
  if (end < kByteValues) share_out(std::move(weights));
}

void ByteTable::share_out(std::vector<std::uint64_t> remainders) {
  // Scaled by the number of columns, the remainders fill each column exactly.
  const std::uint64_t escapes = kByteValues - ends_.back();
  const std::uint64_t column_holds = escapes << kRemainderBits;
  std::vector<std::size_t> short_of;
  std::vector<std::size_t> to_spare;
  for (std::size_t outcome = 0; outcome < remainders.size(); ++outcome) {
    remainders[outcome] *= remainders.size();
    (remainders[outcome] < column_holds ? short_of : to_spare).push_back(outcome);
    columns_.push_back(outcome);  // a full column is its own alias
  }
  while (!short_of.empty()) {
    const std::size_t outcome = short_of.back();
    const std::size_t alias = to_spare.back();
    short_of.pop_back();
    const std::uint64_t keep = (remainders[outcome] << (kWeightBits - kRemainderBits)) / escapes;
    columns_[outcome] = keep << kAliasBits | alias;
    remainders[alias] -= column_holds - remainders[outcome];
    if (remainders[alias] < column_holds) {
      to_spare.pop_back();
      short_of.push_back(alias);
    }
  }
}

}  // namespace killdice::dice
