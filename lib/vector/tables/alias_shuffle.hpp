#pragma once

#include <array>
#include <cstdint>

#include "dice/alias_table.hpp"
#include "vector/tables/table.hpp"

namespace killdice::vector {

/// One distribution for all the lanes, as an alias table that fits shuffles. Four random bits
/// choose a column. A signed random byte then gives its `first` outcome if it is no more than the
/// column's `last_of_first`, and otherwise its `second`.
///
/// An outcome of chance p gets floor(4096p) of those 4,096 cases. The few left over give `kEscape`,
/// and are drawn from the remainders with 64 more bits.
struct AliasShuffle {
  static constexpr int kEscape = 255;
  using ByColumn = std::array<std::uint8_t, kShuffleEntries>;

  ByColumn first{};
  ByColumn last_of_first{};
  ByColumn second{};
  dice::AliasTable escapes;

  /// Throws std::logic_error if more than 16 outcomes have a chance of 1 in 4,096 or more.
  explicit AliasShuffle(const dice::Distribution& chances);
};

}  // namespace killdice::vector
