#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>

#include "model/errors.hpp"
#include "model/settings.hpp"
#include "model/tally.hpp"

namespace killdice::runner {

/// One of `parts` equal runs of a cell's blocks, counted from 0. A part may hold no block.
struct Share {
  std::uint64_t part = 0;
  std::uint64_t parts = 1;

  /// Where it begins, in a cell of so many trials. Stored pieces depend on this rule.
  std::uint64_t first_block(std::uint64_t trials, std::uint64_t block_trials) const {
    const std::uint64_t blocks = (trials + block_trials - 1) / block_trials;
    return blocks / parts * part + blocks % parts * part / parts;
  }
};

/// How far an unfinished cell has come. Given back in a `Task`, it goes on to the same counts.
struct Checkpoint {
  /// The trials that the cell is working towards.
  std::uint64_t goal = 0;
  /// `tally` holds the blocks of the cell's share before this one, all of them whole. Those of a
  /// whole cell may have been of any size, as on another stream: it goes on from this block until
  /// the tally has `goal` trials.
  std::uint64_t next_block = 0;
  model::Tally tally{};
};

/// One cell to play.
struct Task {
  model::Settings settings;
  model::Expressions expressions{};
  /// The exact engine ignores this and all that follows.
  std::uint64_t trials = 0;
  /// Tasks of different stages are independent; tasks of one stage share their random numbers.
  std::uint32_t stage = 0;
  Share share{};
  /// Asked whenever the goal is reached, from any thread. It gives a higher goal to play on to, or
  /// nothing to finish. The counts are always those of a task with the last goal as its `trials`.
  /// It needs the whole cell, not a share.
  std::function<std::optional<std::uint64_t>(const model::Tally&)> next_goal{};
  /// Given the trials so far, guesses the last goal that `next_goal` will give, for a forecast.
  std::function<double(const model::Tally&)> likely_goal{};
  std::optional<Checkpoint> resume{};
};

/// What came of a task.
struct CellResult {
  /// Empty if the cell was skipped: its values do not fit together, or the engine refused it.
  std::optional<model::Outcome> outcome{};
  model::Problem skip_reason{};
  /// Those of its scenario.
  model::Rows items{};
  std::string caveat{};
  /// The instruction set that ran, if the engine chooses one.
  std::string instruction_set{};
};

}  // namespace killdice::runner
