#include "ir/tables/costs.hpp"

#include <algorithm>
#include <cmath>

#include "ir/arithmetic.hpp"

namespace killdice::ir {
namespace {

/// Work that is done one lane at a time, or on doubles.
constexpr double kLaneByLane = 25;
constexpr double kDivision = 100;
constexpr double kSelect = 1.3;
constexpr double kMultiplication = 2;
/// A lookup, each further shuffle of a longer one, a second index, and a third.
constexpr double kLookup = 1.15;
constexpr double kFurtherShuffle = 0.8;
constexpr double kSecondIndex = 0.6;
constexpr double kThirdIndex = 1.9;

double bytes_for(Interval range) {
  constexpr double kByte = 256;
  return range.size() <= kByte ? 1 : range.size() <= kByte * kByte ? 2 : 4;
}

double lookup_cost(double size) {
  if (size > kLargestShuffled) return kLaneByLane;
  return kLookup + kFurtherShuffle * (std::ceil(size / kShuffled) - 1);
}

double grid_cost(int rows, int columns, bool of_flags) {
  const bool by_bits =
      of_flags && std::min(rows, columns) <= kBitsInByte && std::max(rows, columns) <= kShuffled;
  return kSecondIndex + lookup_cost(by_bits ? 1 : 1.0 * rows * columns);
}

/// Of a table by one index, which need not hold the entries that repeat at its ends.
double list_cost(std::span<const double> entries) {
  while (entries.size() > 1 && entries[0] == entries[1]) entries = entries.subspan(1);
  while (entries.size() > 1 && entries.back() == entries[entries.size() - 2]) {
    entries = entries.first(entries.size() - 1);
  }
  return lookup_cost(static_cast<double>(entries.size()));
}

/// Rows, or columns, sorted into classes of equal ones.
struct Classes {
  std::vector<double> of_line;
  std::vector<int> first_lines;
};

Classes classes_of(const std::vector<double>& entries, int lines, int line_step, int length,
                   int step) {
  Classes classes;
  for (int line = 0; line < lines; ++line) {
    const auto is_equal = [&](int other) {
      for (int at = 0; at < length * step; at += step) {
        if (entries[line * line_step + at] != entries[other * line_step + at]) return false;
      }
      return true;
    };
    std::vector<int>& firsts = classes.first_lines;
    const auto found = firsts.size() > kLargestShuffled
                           ? firsts.end()
                           : std::find_if(firsts.begin(), firsts.end(), is_equal);
    classes.of_line.push_back(static_cast<double>(found - firsts.begin()));
    if (found == firsts.end()) firsts.push_back(line);
  }
  return classes;
}

}  // namespace

double plain_cost(const Ssa& ssa, const Node& node, std::span<const Interval> ranges) {
  if (node.op == Op::not_) return 0;
  const Interval own = ranges[&node - ssa.nodes.data()];
  double bytes = bytes_for(own);
  bool on_doubles = node.decimal || !Interval{-kLargestWhole, kLargestWhole}.holds(own);
  for (const Id operand : node.operands) {
    if (operand == kNoId) continue;
    on_doubles = on_doubles || ssa[operand].decimal;
    bytes = std::max(bytes, bytes_for(ranges[operand]));
  }
  if (node.op == Op::table) {
    return on_doubles || bytes_for(own) > 1 ? kLaneByLane
                                            : list_cost(ssa.tables[node.detail].entries);
  }
  if ((node.op >= Op::divide && node.op <= Op::power) || node.op == Op::round ||
      node.op == Op::square_root) {
    return kDivision;
  }
  if (on_doubles) return 2 * kLaneByLane;
  if (node.op == Op::multiply || node.op == Op::absolute) return kMultiplication * bytes;
  if (node.op != Op::select) return bytes;
  const auto varies = [&](int operand) { return !ranges[node.operands[operand]].is_point(); };
  return varies(1) && varies(2) ? kSelect * bytes : bytes;
}

bool is_slow(double cost) { return cost >= kLaneByLane; }

double rough_table_cost(double size, int leaves) {
  return lookup_cost(size) + (leaves > 1 ? kSecondIndex : 0) + (leaves > 2 ? kThirdIndex : 0);
}

double table_cost(const Cut& cut, bool decimal, Interval range, std::span<const Interval> ranges) {
  const auto size = static_cast<double>(cut.values.size());
  if (cut.leaf_count == 0) return 0;
  if (decimal || bytes_for(range) > 1) return kLaneByLane + rough_table_cost(1, cut.leaf_count);
  const bool of_flags = Interval{0, 1}.holds(range);
  if (cut.leaf_count == 1) {
    const Interval leaf = ranges[cut.leaves[0]];
    if (of_flags && leaf == Interval{0, 1}) return 0;
    bool is_leaf = true;
    for (std::size_t i = 0; i < cut.values.size() && is_leaf; ++i) {
      is_leaf = cut.values[i] == leaf.low + static_cast<double>(i);
    }
    return is_leaf ? 0 : list_cost(cut.values);
  }
  if (size <= 2 * kShuffled) return rough_table_cost(size, cut.leaf_count);
  const auto columns = static_cast<int>(ranges[cut.leaves[cut.leaf_count - 1]].size());
  return folded({.columns = columns, .entries = cut.values}, of_flags).cost +
         (cut.leaf_count > 2 ? kThirdIndex : 0);
}

Folded folded(Table table, bool of_flags) {
  const int rows = table.rows();
  const int columns = table.columns;
  double cost = grid_cost(rows, columns, of_flags);
  if (cost <= grid_cost(2, kShuffled, false)) return {{}, {}, std::move(table), cost};
  Classes down = classes_of(table.entries, rows, columns, columns, 1);
  Classes across = classes_of(table.entries, columns, 1, rows, columns);
  bool folds_rows = false;
  bool folds_columns = false;
  for (const auto& [by_row, by_column] : {std::pair(true, false), {false, true}, {true, true}}) {
    const double other =
        grid_cost(by_row ? static_cast<int>(down.first_lines.size()) : rows,
                  by_column ? static_cast<int>(across.first_lines.size()) : columns, of_flags) +
        (by_row ? list_cost(down.of_line) : 0) + (by_column ? list_cost(across.of_line) : 0);
    if (other < cost)
      std::tie(cost, folds_rows, folds_columns) = std::tuple(other, by_row, by_column);
  }

  Folded result = {{}, {}, {table.first_row, table.first_column, columns}, cost};
  if (folds_rows) {
    result.row_of = std::move(down.of_line);
    result.table.first_row = 0;
  }
  if (folds_columns) {
    result.column_of = std::move(across.of_line);
    result.table.first_column = 0;
    result.table.columns = static_cast<int>(across.first_lines.size());
  }
  for (int row = 0; row < (folds_rows ? static_cast<int>(down.first_lines.size()) : rows); ++row) {
    const int start = (folds_rows ? down.first_lines[row] : row) * columns;
    for (int column = 0; column < result.table.columns; ++column) {
      result.table.entries.push_back(
          table.entries[start + (folds_columns ? across.first_lines[column] : column)]);
    }
  }
  return result;
}

}  // namespace killdice::ir
