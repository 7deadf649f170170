#pragma once

#include <cstddef>
#include <string_view>

namespace killdice::model {

/// The fewest bytes to add, drop, change or swap with a neighbour, to turn `a` into `b`: the
/// Damerau-Levenshtein distance, in its optimal string alignment form. If that is over `most`, it
/// may give any number that is.
std::size_t edit_distance(std::string_view a, std::string_view b, std::size_t most);

}  // namespace killdice::model
