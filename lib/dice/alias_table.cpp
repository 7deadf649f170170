#include "dice/alias_table.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace killdice::dice {
namespace {

constexpr int kWeightBits = 48;
constexpr std::uint64_t kCertain = std::uint64_t{1} << kWeightBits;

std::uint64_t total_of(const Weights& weights) {
  return std::accumulate(weights.begin(), weights.end(), std::uint64_t{0});
}

}  // namespace

Weights weigh(const Distribution& chances) {
  Weights weights;
  weights.reserve(chances.size());
  for (const double chance : chances) weights.push_back(std::llround(chance * kCertain));
  const std::uint64_t sum = total_of(weights);
  *std::max_element(weights.begin(), weights.end()) += kCertain - sum;
  while (weights.back() == 0) weights.pop_back();
  return weights;
}

std::vector<int> take_whole_values(Weights& weights, int bits) {
  const std::uint64_t one_value = kCertain >> bits;
  std::vector<int> values;
  values.reserve(weights.size());
  for (std::uint64_t& weight : weights) {
    values.push_back(static_cast<int>(weight >> (kWeightBits - bits)));
    weight &= one_value - 1;
  }
  return values;
}

AliasTable::AliasTable(Weights weights) {
  // Scaled by the number of columns, the weights fill each column exactly.
  const std::uint64_t column_holds = total_of(weights);
  std::vector<std::size_t> short_of;
  std::vector<std::size_t> to_spare;
  for (std::size_t outcome = 0; outcome < weights.size(); ++outcome) {
    weights[outcome] *= weights.size();
    (weights[outcome] < column_holds ? short_of : to_spare).push_back(outcome);
    columns_.push_back(outcome);  // a full column is its own alias
  }
  while (!short_of.empty()) {
    const std::size_t outcome = short_of.back();
    const std::size_t alias = to_spare.back();
    short_of.pop_back();
    const auto keep =
        static_cast<std::uint64_t>((__uint128_t{weights[outcome]} << kWeightBits) / column_holds);
    columns_[outcome] = keep << kAliasBits | alias;
    weights[alias] -= column_holds - weights[outcome];
    if (weights[alias] < column_holds) {
      to_spare.pop_back();
      short_of.push_back(alias);
    }
  }
}

}  // namespace killdice::dice
