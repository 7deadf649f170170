#include "strategy/features.hpp"

#include <algorithm>
#include <cmath>

namespace killdice::strategy {
namespace {

/// Gives `use` the hash of each band that the fact's number is in, if it is a number.
template <class Use>
void for_each_band(const Fact& fact, const Use& use) {
  if (!model::is_number(fact.value)) return;
  const double number = model::number_of(fact.value);
  // Each band is four times as wide as the last, up to the size of the number.
  for (std::uint64_t width = 3; width == 3 || std::abs(number) >= width / 4.0; width *= 4)
    use(Fact{fact.name + width, model::key_of(std::floor(number / width))}.hash());
}

Key crossed(Key of_option, Key looked_at) { return model::scrambled(3 * of_option + looked_at); }

}  // namespace

std::size_t add_features(std::span<const Fact> seen, const Fact& fact, std::vector<Key>& features) {
  const std::size_t start = features.size();
  const auto cross = [&](Key looked_at) { features.push_back(crossed(fact.hash(), looked_at)); };
  for (const Fact& one : seen) {
    cross(one.hash());
    for_each_band(one, cross);
  }
  const std::size_t crossings = features.size() - start;
  features.push_back(fact.hash());
  for_each_band(fact, [&](Key band) { features.push_back(band); });
  return seen.empty() ? features.size() - start : crossings;
}

double power_of_two(double exponent) {
  constexpr double kLargest = 200;
  const double held = std::clamp(exponent, -kLargest, kLargest);
  const double whole = std::floor(held);
  const double part = held - whole;
  // A cubic that meets 2^x at 0 and at 1, and is within 0.02% of it in between.
  return std::ldexp(1 + part * (0.6958 + part * (0.2251 + part * 0.0791)), static_cast<int>(whole));
}

}  // namespace killdice::strategy
