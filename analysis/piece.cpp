#include "analysis/piece.hpp"

namespace killdice::analysis {
namespace {

/// With this many cells for each piece, whole cells even out, and splitting would only have every
/// piece build every cell's tables.
constexpr std::size_t kCellsToDealWhole = 64;

/// The piece that a cell is dealt to: the sum of its digits in base `pieces` (Prouhet's sequence).
/// Each round of cells gives every piece one, but begins with a different piece, so neither a cost
/// that grows along the sweep nor one that repeats with an axis falls on the same piece each time.
std::uint64_t dealt_to(std::uint64_t cell, std::uint64_t pieces) {
  std::uint64_t sum = 0;
  for (; cell > 0 && pieces > 1; cell /= pieces) sum += cell % pieces;
  return sum % pieces;
}

}  // namespace

Piece::Piece(const SweepQuestion& question, Shard shard)
    : question_(&question),
      index_(shard.index - 1),
      count_(shard.count),
      splits_cells_(question.trials && !question.half_width &&
                    question.grid.kept_count() < kCellsToDealWhole * count_),
      size_(question.grid.kept_count()) {
  if (splits_cells_) return;
  const std::size_t whole_rounds = size_ / count_;
  size_ = whole_rounds + (cell(whole_rounds) < size_ ? 1 : 0);
}

std::size_t Piece::cell(std::size_t index) const {
  if (splits_cells_) return index;
  return index * count_ + (index_ + count_ - dealt_to(index, count_)) % count_;
}

bool Piece::has_work_in(std::size_t cell) const {
  return splits_cells_ || dealt_to(cell, count_) == index_;
}

runner::Task Piece::task(std::size_t cell) const {
  runner::Task share = question_->task(question_->grid.kept(cell));
  // Blocks seldom divide evenly, so the pieces take the longer parts in turn.
  if (splits_cells_) share.share = {(index_ + dealt_to(cell, count_)) % count_, count_};
  return share;
}

}  // namespace killdice::analysis
