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
  /// The other parts may have been played on stream 1, so the blocks must be of that stream's size.
  bool in_first_stream_blocks = false;
};

/// How far an unfinished cell has come. Given back in a `Task`, it goes on to the same counts.
struct Checkpoint {
  /// The trials that the cell is working towards.
  std::uint64_t goal = 0;
  /// `tally` holds the blocks of the cell's share before this one, all of them whole.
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
