#pragma once

#include <string>
#include <vector>

#include "analysis/effort.hpp"
#include "analysis/executor.hpp"
#include "analysis/grid.hpp"
#include "analysis/verdict.hpp"

namespace killdice::analysis {

inline constexpr double kUsualTolerance = 0.02;
inline constexpr std::size_t kUsualFinalists = 10;

struct BalanceQuestion {
  model::Settings settings;
  /// Each combination of these is a setting.
  std::vector<model::Axis> tune;
  model::Measure measure{};
  double target = 0;
  double tolerance = kUsualTolerance;
  std::size_t top = kUsualFinalists;
  /// For each setting, a player picks the plan that makes the measure highest...
  std::vector<model::Axis> max_over{};
  /// ...knowing that his opponent will reply with the one that makes it lowest.
  std::vector<model::Axis> min_over{};
  /// For the finalists. By default they are played to a tenth of the tolerance, within reason.
  Effort effort{};
};

struct Finalist {
  /// The setting and its plans, as a cell of `balance_grid`.
  std::size_t cell = 0;
  /// From fresh trials, which had no part in choosing it. They do put the finalists in order, so
  /// the intervals hold jointly at 95%; otherwise the first in the list would be flattered.
  Estimate estimate{};
  /// The estimate minus the target.
  double gap = 0;
  /// Its interval against the target and the tolerance.
  Verdict within = Verdict::unsure;
};

struct Balance {
  /// Nearest the target first.
  std::vector<Finalist> finalists{};
  /// The settings that could be played.
  std::size_t settings = 0;
  /// The settings left out because the engine refused them, or one of their plans.
  std::size_t refused = 0;
  /// The cells that did not fit together or that the engine refused, and the first one's reason.
  std::size_t skipped = 0;
  model::Problem first_skip{};
  /// The grid's axes that made no difference to the measure in the first round.
  std::vector<std::size_t> idle_axes{};
  /// All that were played, in the search and by the finalists.
  std::uint64_t trials = 0;
  /// The cap on trials came before the precision that was asked for.
  bool short_of_precision = false;
};

/// Throws InputError for a bad target or tolerance, a search that is too large to finish, or one in
/// which every cell would be skipped. No trial is played.
void require_answerable(const BalanceQuestion& question, const runner::Method& method);

/// The question's cells: the tuned axes, then the plans, then the replies.
Grid balance_grid(const BalanceQuestion& question);

/// The effort that the finalists get.
Effort final_effort(const BalanceQuestion& question);

/// Which settings bring the measure nearest the target? Assumes nothing about the shape of the
/// response. Throws as `require_answerable` does.
Balance balance(const BalanceQuestion& question, Executor& executor);

}  // namespace killdice::analysis
