#pragma once

#include <map>
#include <memory>
#include <stop_token>

#include "run/method.hpp"
#include "run/task.hpp"

namespace killdice::runner {

/// Consecutive blocks of one cell, for one thread to play.
struct Batch {
  std::uint64_t first = 0;
  std::uint64_t end = 0;
  /// The place of the cell's goal when the batch was handed out, which fixes the length of a last,
  /// short block.
  std::uint64_t goal = 0;
};

/// The books of one cell: which blocks have been handed out, and what the finished ones add up to.
/// `play` may be called from many threads at once; the caller keeps the other calls apart.
class Cell {
 public:
  /// Resolves the task and builds its tables. A skipped or exact cell is finished at once.
  /// Throws exact::Stopped if `stop` cuts an exact cell short.
  Cell(const Method& method, Task task, const std::stop_token& stop = {},
       const model::Heartbeat& beat = {});

  bool finished() const { return finished_; }
  bool has_blocks_to_hand_out() const { return !finished_ && next_to_hand_out_ < end_block(); }
  /// The blocks left to hand out.
  std::uint64_t blocks_left() const { return end_block() - next_to_hand_out_; }

  /// Takes the next blocks, `most` at most. A short block goes by itself.
  Batch hand_out(std::uint64_t most);
  model::Tally play(const Batch& batch, const model::Heartbeat& beat = {}) const;
  void take_back(const Batch& batch, model::Tally tally);

  const Checkpoint& checkpoint() const { return done_; }
  CellResult take_result() { return std::move(result_); }

 private:
  struct Played {
    std::uint64_t end;
    model::Tally tally;
  };

  void start(const Method& method, const model::Scenario& scenario, const std::stop_token& stop,
             const model::Heartbeat& beat);
  /// Where the last trial ends, if the blocks are laid end to end at the sampler's size.
  std::uint64_t place_of_goal() const;
  std::uint64_t share_boundary(std::uint64_t part) const;
  std::uint64_t end_block() const { return share_boundary(task_.share.part + 1); }
  std::uint64_t whole_blocks() const { return place_of_goal() / block_trials_; }
  void reach_goal(model::Tally total);

  Task task_;
  std::uint64_t seed_;
  std::unique_ptr<model::Sampler> sampler_;
  std::uint64_t block_trials_ = 0;
  model::Tally empty_;
  Checkpoint done_;
  std::uint64_t next_to_hand_out_ = 0;
  /// Batches that came back before an earlier one did, by their first block.
  std::map<std::uint64_t, Played> early_;
  bool finished_ = false;
  CellResult result_;
};

}  // namespace killdice::runner
