#pragma once

#include <cstdint>

#include "analysis/sweep.hpp"

namespace killdice::analysis {

inline constexpr std::uint64_t kMostPieces = 10'000;

/// The work that falls to one shard of a job. A few cells are each split evenly among all the
/// pieces, and many are dealt out whole. Stored pieces depend on this rule, so it is part of the
/// format. Here cells are numbered without those that the grid leaves out.
class Piece {
 public:
  /// `question` must outlive this.
  Piece(const SweepQuestion& question, Shard shard);

  /// The cells that it has work in, and the `index`th of them.
  std::size_t size() const { return size_; }
  std::size_t cell(std::size_t index) const;
  bool has_work_in(std::size_t cell) const;
  /// Its share of a cell that it has work in.
  runner::Task task(std::size_t cell) const;

 private:
  const SweepQuestion* question_;
  std::uint64_t index_;  ///< from 0
  std::uint64_t count_;
  bool splits_cells_;
  std::size_t size_;
};

}  // namespace killdice::analysis
