#pragma once

#include <optional>
#include <utility>
#include <vector>

// The chances of a die that is made of others.
namespace killdice::language {

/// Whole numbers with their chances, lowest first.
using WholeFaces = std::vector<std::pair<int, double>>;

/// These two are empty if the die would have too many faces, or one too large.
std::optional<WholeFaces> added_faces(const WholeFaces& first, const WholeFaces& second,
                                      bool subtracts);
/// Another throw is added on the highest face, so many times at most.
std::optional<WholeFaces> exploded_faces(const WholeFaces& die, int times);

/// Of each face, when those that are flagged are thrown once more.
std::vector<double> rerolled_chances(std::vector<double> chances, const std::vector<bool>& again);

}  // namespace killdice::language
