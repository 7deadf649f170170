#pragma once

#include <string>
#include <vector>

#include "analysis/effort.hpp"
#include "analysis/elimination.hpp"
#include "analysis/executor.hpp"
#include "analysis/goal.hpp"
#include "analysis/grid.hpp"
#include "analysis/verdict.hpp"

namespace killdice::analysis {

inline constexpr std::size_t kUsualFinalists = 10;

struct BalanceQuestion {
  model::Settings settings;
  /// Each combination of these is a setting.
  std::vector<model::Axis> tune;
  /// The first is the one whose metric the plans below are chosen by.
  std::vector<Goal> goals{};
  std::size_t top = kUsualFinalists;
  /// For each setting, a player picks the plan that makes that metric highest...
  std::vector<model::Axis> max_over{};
  /// ...knowing that his opponent will reply with the one that makes it lowest.
  std::vector<model::Axis> min_over{};
  /// For the finalists. By default each goal is known to a tenth of its unit, within reason. A
  /// precision is that of the first goal.
  Effort effort{};
  /// Tests that a combination of the above must pass.
  model::Expressions only{};
};

/// How one setting meets one goal.
struct GoalResult {
  /// From fresh trials, which had no part in choosing the setting. They do put the finalists in
  /// order, so all their intervals hold jointly at 95%; otherwise the first in the list would be
  /// flattered.
  Estimate estimate{};
  /// The estimate minus the goal's middle.
  double gap = 0;
  /// Its interval against the goal's bounds. It is unsure, too, if a plan that the search could not
  /// tell from the chosen one may make it otherwise.
  Verdict within = Verdict::unsure;
  /// What best play came to, if the goal has plans of its own.
  std::vector<model::Change> choices{};
};

struct Finalist {
  /// The setting and its plans, as a cell of `balance_grid`.
  std::size_t cell = 0;
  std::vector<GoalResult> goals{};
  /// The worst of theirs.
  double miss = 0;
  /// Inside if every goal is, and outside if any is.
  Verdict within = Verdict::inside;

  const Estimate& estimate() const { return goals.front().estimate; }
};

struct Balance {
  /// The least miss first.
  std::vector<Finalist> finalists{};
  /// The settings that could be played.
  std::size_t settings = 0;
  /// Those that are not listed, but that the search could not show to miss a goal.
  std::size_t unlisted_hopefuls = 0;
  /// The settings left out because the engine refused them, or one of their plans.
  std::size_t refused = 0;
  /// The cells that did not fit together or that the engine refused, and the first one's reason.
  std::size_t skipped = 0;
  model::Problem first_skip{};
  /// The grid's axes that made no difference to any goal in any trial.
  std::vector<std::size_t> idle_axes{};
  /// All that were played, in the search and by the finalists.
  std::uint64_t trials = 0;
  /// The cap on trials came before the precision that was asked for.
  bool short_of_precision = false;
};

/// Throws InputError for a bad goal, a search that is too large to finish, or one in
/// which every cell would be skipped. No trial is played.
void require_answerable(const BalanceQuestion& question, const runner::Method& method);

/// The question's cells: the tuned axes, then the plans, then the replies.
Grid balance_grid(const BalanceQuestion& question);

/// The effort that the finalists get for one of the goals.
Effort final_effort(const BalanceQuestion& question, std::size_t goal = 0);

/// Which settings come nearest to all the goals? Assumes nothing about the shape of the
/// response. Throws as `require_answerable` does.
Balance balance(const BalanceQuestion& question, Executor& executor);

/// The search alone, for a question with plans and nothing to tune: the cells that best play may
/// come to. It takes as many trials as a finalist would get, on dice of its own.
std::vector<Candidate> find_best_play(const BalanceQuestion& question, Executor& executor);

}  // namespace killdice::analysis
