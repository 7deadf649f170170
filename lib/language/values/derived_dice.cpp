#include "language/values/derived_dice.hpp"

#include <cstdint>
#include <cstdlib>
#include <map>

#include "language/limits.hpp"

namespace killdice::language {
namespace {

using Totals = std::map<std::int64_t, double>;

std::optional<WholeFaces> as_faces(const Totals& totals) {
  if (totals.size() > kMostFaces) return std::nullopt;
  WholeFaces faces;
  for (const auto& [total, chance] : totals) {
    if (std::abs(total) > kLargestWhole) return std::nullopt;
    faces.emplace_back(static_cast<int>(total), chance);
  }
  return faces;
}

}  // namespace

std::optional<WholeFaces> added_faces(const WholeFaces& first, const WholeFaces& second,
                                      bool subtracts) {
  // A sum has at least so many faces.
  if (first.size() + second.size() - 1 > kMostFaces) return std::nullopt;
  Totals totals;
  for (const auto& [other, of_other] : second) {
    const std::int64_t shift = subtracts ? -std::int64_t{other} : other;
    auto place = totals.lower_bound(first.front().first + shift);
    for (const auto& [face, chance] : first) {
      place = totals.try_emplace(place, face + shift);
      (place++)->second += chance * of_other;
    }
    if (totals.size() > kMostFaces) return std::nullopt;
  }
  return as_faces(totals);
}

std::optional<WholeFaces> exploded_faces(const WholeFaces& die, int times) {
  const auto [highest, of_highest] = die.back();
  Totals totals;
  double so_far = 1;
  for (std::int64_t thrown = 0; thrown <= times && totals.size() <= kMostFaces; ++thrown) {
    for (const auto& [face, chance] : die) {
      if (face != highest || thrown == times) totals[thrown * highest + face] += so_far * chance;
    }
    so_far *= of_highest;
  }
  return as_faces(totals);
}

std::vector<double> rerolled_chances(std::vector<double> chances, const std::vector<bool>& again) {
  double of_second_throw = 0;
  for (std::size_t face = 0; face < chances.size(); ++face)
    of_second_throw += again[face] ? chances[face] : 0;
  for (std::size_t face = 0; face < chances.size(); ++face)
    chances[face] *= of_second_throw + (again[face] ? 0 : 1);
  return chances;
}

}  // namespace killdice::language
