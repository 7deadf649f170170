#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "analysis/grid.hpp"
#include "model/tally.hpp"

namespace killdice::analysis {

/// Finds the varied parameters that changed nothing. Cells share their random numbers, so cells
/// that differ only in such a parameter have the very same counts. It keeps eight bytes a cell.
class IdleParameters {
 public:
  /// `grid` must outlive this.
  explicit IdleParameters(const Grid& grid) : grid_(grid), hashes_(grid.size()) {}

  void add(std::size_t cell, const model::Outcome& outcome);

  /// Their indices in the kind's list.
  std::vector<std::size_t> find() const;

 private:
  /// Whether some of an axis's columns were seen to change with the rest held still, and never to
  /// any effect.
  bool is_idle(std::size_t axis, std::size_t first_column, std::size_t end_column) const;

  const Grid& grid_;
  /// 0 for a cell that did not run.
  std::vector<std::uint64_t> hashes_;
};

}  // namespace killdice::analysis
