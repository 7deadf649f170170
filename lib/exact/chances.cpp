#include "exact/chances.hpp"

#include <algorithm>
#include <limits>
#include <numeric>

namespace killdice::exact {
namespace {

/// Outwards from the likeliest value, so that only the far tails can underflow.
Distribution binomial_at_odds(int tries, double odds, int likeliest) {
  constexpr double kSmallest = std::numeric_limits<double>::min();
  Distribution chances(tries + 1);
  chances[likeliest] = 1;
  for (int n = likeliest; n < tries && chances[n] > kSmallest; ++n) {
    chances[n + 1] = chances[n] * (odds * (tries - n) / (n + 1));
  }
  for (int n = likeliest; n > 0 && chances[n] > kSmallest; --n) {
    chances[n - 1] = chances[n] * (n / (odds * (tries - n + 1)));
  }
  const double sum = total(chances);
  for (double& chance : chances) chance /= sum;
  return chances;
}

}  // namespace

double total(const Distribution& distribution) {
  return std::accumulate(distribution.begin(), distribution.end(), 0.0);
}

Distribution only(std::size_t value, double weight) {
  Distribution distribution(value + 1);
  distribution.back() = weight;
  return distribution;
}

Distribution binomial(int tries, int ways, int of) {
  if (ways == 0) return only(0);
  if (ways == of) return only(tries);
  return binomial_at_odds(tries, static_cast<double>(ways) / (of - ways), (tries + 1) * ways / of);
}

Distribution binomial(int tries, double chance) {
  if (chance <= 0) return only(0);
  if (chance >= 1) return only(tries);
  const int likeliest = std::min(tries, static_cast<int>((tries + 1) * chance));
  return binomial_at_odds(tries, chance / (1 - chance), likeliest);
}

void add_at(Distribution& sum, std::size_t value, double weight) {
  if (sum.size() <= value) sum.resize(value + 1);
  sum[value] += weight;
}

void add_scaled(Distribution& sum, const Distribution& part, double weight) {
  if (sum.size() < part.size()) sum.resize(part.size());
  for (std::size_t value = 0; value < part.size(); ++value) sum[value] += weight * part[value];
}

Distribution capped(Distribution distribution, std::size_t most) {
  for (; distribution.size() > most + 1; distribution.pop_back()) {
    distribution[most] += distribution.back();
  }
  return distribution;
}

}  // namespace killdice::exact
