#include "sim/sweep/piece.hpp"

#include <fmt/core.h>

#include "formats/values.hpp"
#include "model/errors.hpp"

namespace killdice::sim {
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

Shard parse_shard(std::string_view text) {
  const std::size_t slash = text.find('/');
  if (slash == std::string_view::npos) {
    throw model::InputError(
        fmt::format("'{}' is not K/N; the second of eight pieces is 2/8", text));
  }
  const std::uint64_t count = formats::parse_count(text.substr(slash + 1), 1, kMostPieces);
  const std::uint64_t index = formats::parse_count(text.substr(0, slash), 0, runner::kMostTrials);
  if (index < 1 || index > count) {
    throw model::InputError(
        fmt::format("there is no piece {0} of {1}; give 1/{1} to {1}/{1}", index, count));
  }
  return {index, count};
}

Piece::Piece(const SweepPlan& plan, Shard shard)
    : plan_(&plan),
      index_(shard.index - 1),
      count_(shard.count),
      splits_cells_(plan.trials && !plan.half_width &&
                    plan.grid.size() < kCellsToDealWhole * count_),
      size_(plan.grid.size()) {
  if (splits_cells_) return;
  const std::size_t whole_rounds = size_ / count_;
  size_ = whole_rounds + (cell(whole_rounds) < size_ ? 1 : 0);
}

std::size_t Piece::cell(std::size_t place) const {
  if (splits_cells_) return place;
  return place * count_ + (index_ + count_ - dealt_to(place, count_)) % count_;
}

bool Piece::has_work_in(std::size_t cell) const {
  return splits_cells_ || dealt_to(cell, count_) == index_;
}

runner::Task Piece::task(std::size_t cell) const {
  runner::Task share = plan_->task(cell);
  // Blocks seldom divide evenly, so the pieces take the longer parts in turn.
  if (splits_cells_) share.share = {(index_ + dealt_to(cell, count_)) % count_, count_};
  return share;
}

}  // namespace killdice::sim
