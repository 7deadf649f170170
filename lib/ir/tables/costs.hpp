#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "ir/tables/cuts.hpp"

// What it costs to work a node out for a row of trials, in units of one addition of bytes.
namespace killdice::ir {

/// The entries of one byte shuffle, and of the largest table that is looked up by several.
inline constexpr int kShuffled = 16;
inline constexpr std::size_t kLargestShuffled = 256;
/// A table of flags with no more columns than this is one shuffle of bits by its row.
inline constexpr int kBitsInByte = 8;

/// Without a table.
double plain_cost(const Ssa& ssa, const Node& node, std::span<const Interval> ranges);
bool is_slow(double cost);

/// Of a table of bytes, from its size alone.
double rough_table_cost(double size, int leaves);
double table_cost(const Cut& cut, bool decimal, Interval range, std::span<const Interval> ranges);

/// A table with its equal rows and its equal columns made one, where that saves work.
struct Folded {
  /// For each row of the table as it was, its row now; or empty if they are unchanged.
  std::vector<double> row_of;
  std::vector<double> column_of;
  Table table;
  double cost = 0;
};
Folded folded(Table table, bool of_flags);

}  // namespace killdice::ir
