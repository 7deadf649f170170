#include "dice/distributions.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace killdice::dice {
namespace {

/// e to the power of -x, for x of 0 or more. The C library's differs in the last bit between
/// processors.
double exp_minus(double x) {
  constexpr int kTerms = 20;
  const double halvings = std::floor(x / std::numbers::ln2);
  const double rest = x - halvings * std::numbers::ln2;
  double sum = 1;
  for (int term = kTerms; term > 0; --term) sum = 1 + sum * rest / term;
  return std::ldexp(1 / sum, -static_cast<int>(halvings));
}

double normal_density(double z) {
  return exp_minus(z * z / 2) * std::numbers::inv_sqrtpi / std::numbers::sqrt2;
}

}  // namespace

Distribution convolve(const Distribution& a, const Distribution& b) {
  Distribution sum(a.size() + b.size() - 1);
  for (std::size_t i = 0; i < a.size(); ++i) {
    for (std::size_t j = 0; j < b.size(); ++j) sum[i + j] += a[i] * b[j];
  }
  return sum;
}

Distribution hits(int dice, int hit_on, int sides) {
  const double hit = static_cast<double>(hit_on) / sides;
  const double miss = static_cast<double>(sides - hit_on) / sides;
  Distribution chances(dice + 1);
  chances[0] = 1;
  for (int die = 1; die <= dice; ++die) {
    for (int n = die; n > 0; --n) chances[n] = chances[n] * miss + chances[n - 1] * hit;
    chances[0] *= miss;
  }
  return chances;
}

double normal_tail(double z) {
  constexpr double kSeriesBelow = 2.5;
  constexpr double kUnderflowsAbove = 38;
  if (z > kUnderflowsAbove) return 0;
  if (z < kSeriesBelow) {
    // The area from 0 to z is the density times z + z^3/3 + z^5/(3*5) + ...
    double sum = 0;
    double term = z;
    for (int odd = 3; sum + term != sum; odd += 2) {
      sum += term;
      term *= z * z / odd;
    }
    return 0.5 - normal_density(z) * sum;
  }
  // Laplace's continued fraction, which needs fewer levels the further out z is.
  double denominator = z;
  for (int level = 12 + static_cast<int>(450 / (z * z)); level > 0; --level) {
    denominator = z + level / denominator;
  }
  return normal_density(z) / denominator;
}

Distribution rounded_normal_size(double spread, int limit) {
  Distribution sizes(limit + 1);
  double at_least = 1;
  for (int size = 0; size < limit && at_least > 0; ++size) {
    const double above = spread > 0 ? 2 * normal_tail((size + 0.5) / spread) : 0;
    sizes[size] = at_least - above;
    at_least = above;
  }
  sizes[limit] = at_least;
  return sizes;
}

ProductContest contest_products(int a, int b, int sides) {
  ProductContest contest;
  int beaten = 0;  // faces of the second die that lose to the first die's face
  for (int face = 1; face <= sides; ++face) {
    while (beaten < sides && b * (beaten + 1) < a * face) ++beaten;
    contest.higher += beaten;
    contest.equal += beaten < sides && b * (beaten + 1) == a * face;
  }
  contest.lower = sides * sides - contest.higher - contest.equal;
  return contest;
}

}  // namespace killdice::dice
