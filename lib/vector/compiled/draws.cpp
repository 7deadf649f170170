#include "vector/compiled/draws.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>

#include "ir/limits.hpp"

namespace killdice::vector {
namespace {

/// A shuffled draw compares its byte with each step, and past this many a gather is quicker.
constexpr int kMostShuffledSteps = 32;

/// Outwards from the likeliest outcome, by the ratio of neighbours, so that nothing overflows.
dice::Distribution successes(int tries, double chance) {
  dice::Distribution weights(tries + 1);
  const int mode = std::min(tries, static_cast<int>((tries + 1) * chance));
  weights[mode] = 1;
  for (int k = mode; k < tries; ++k) {
    weights[k + 1] = weights[k] * (tries - k) / (k + 1) * chance / (1 - chance);
  }
  for (int k = mode; k > 0; --k) {
    weights[k - 1] = weights[k] * k / (tries - k + 1) * (1 - chance) / chance;
  }
  const double total = std::accumulate(weights.begin(), weights.end(), 0.0);
  for (double& weight : weights) weight /= total;
  return weights;
}

/// For 0 tries, `step` tries, twice `step` and so on to `most`.
std::vector<dice::Distribution> successes_by_tries(int most, int step, double chance) {
  std::vector<dice::Distribution> all;
  for (int tries = 0; tries <= most; tries += step) all.push_back(successes(tries, chance));
  return all;
}

}  // namespace

Attempt::Attempt(double chance) : threshold(static_cast<int>(chance * dice::kByteValues)) {
  const double left = chance * dice::kByteValues - threshold;
  rest = static_cast<std::uint64_t>(std::ldexp(left, std::numeric_limits<std::uint64_t>::digits));
}

Gathered::Gathered(const std::vector<dice::Distribution>& distributions)
    : tables(distributions.begin(), distributions.end()) {
  outcomes.reserve(tables.size() * dice::kByteValues);
  for (const dice::ByteTable& table : tables) {
    const std::size_t start = outcomes.size();
    std::uint16_t outcome = 0;
    for (const int end : table.ends()) outcomes.resize(start + end, outcome++);
    outcomes.resize(start + dice::kByteValues, kEscapes);
  }
}

FamilyTables::FamilyTables(const std::vector<dice::Distribution>& distributions) {
  const auto is_small = [](const dice::Distribution& chances) {
    return chances.size() <= kMostShuffledSteps;
  };
  if (distributions.size() <= kShuffleEntries &&
      std::all_of(distributions.begin(), distributions.end(), is_small)) {
    shuffled.emplace(distributions);
  } else {
    gathered = Gathered(distributions);
  }
}

std::shared_ptr<const BinomialTables> BinomialTables::of(double chance) {
  static Memo<double, std::shared_ptr<const BinomialTables>> memo;
  return *memo.get(chance, [&] { return std::make_shared<const BinomialTables>(chance); });
}

BinomialTables::BinomialTables(double chance)
    : chance_(chance), handfuls_(successes_by_tries(kMostShuffled, 1, chance)) {}

const Gathered& BinomialTables::singles() const {
  return singles_.get([&] { return Gathered(successes_by_tries(kBatch - 1, 1, chance_)); });
}

const Gathered& BinomialTables::batches() const {
  return batches_.get(
      [&] { return Gathered(successes_by_tries(ir::kMostPoolDice, kBatch, chance_)); });
}

}  // namespace killdice::vector
