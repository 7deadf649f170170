#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "analysis/axes.hpp"
#include "analysis/balance.hpp"
#include "model/errors.hpp"

namespace killdice::analysis {
namespace {

constexpr double kPrecisionsInTolerance = 10;
constexpr double kMostDefaultTrials = 1e8;

void require_sound_aim(const BalanceQuestion& question) {
  const model::Metric metric = question.measure.describe(question.settings.kind());
  // A count may be aimed higher than it can go, to find the settings that make the most of it.
  const int least = metric.bounds.least;
  if (!(question.target >= least) || (metric.is_yes_no() && question.target > 1)) {
    throw model::InputError(
        fmt::format("the target {} is out of reach of {}; give {}", question.target, metric.name,
                    metric.is_yes_no() ? "a probability from 0 to 1, such as 0.5 or 50%"
                                       : fmt::format("{} or more", least)));
  }
  if (!(question.tolerance > 0) || (metric.is_yes_no() && question.tolerance > 1)) {
    throw model::InputError(fmt::format(
        "the tolerance {} is not allowed; give {}", question.tolerance,
        metric.is_yes_no() ? "more than 0 and at most 1, such as 0.02 or 2%" : "more than 0"));
  }
  if (question.tune.empty()) throw model::InputError("nothing to tune; name a parameter to tune");
  if (question.top == 0) throw model::InputError("no settings to list; ask for 1 or more");
}

void require_few_enough_trials(const BalanceQuestion& question) {
  if (!question.effort.trials || question.effort.precision) return;
  const auto finalists =
      std::min(question.top, static_cast<std::size_t>(count_cells(question.tune)));
  if (*question.effort.trials > runner::kMostTrials / finalists) {
    throw model::InputError(fmt::format(
        "this search is too large to finish: {} finalists of {} trials each are more than the "
        "most, {:.0e}; ask for fewer trials",
        finalists, *question.effort.trials, static_cast<double>(runner::kMostTrials)));
  }
}

void require_a_playable_cell(const Grid& grid, const model::Tests& tests,
                             const runner::Method& method) {
  model::Problem first_reason;
  for (std::size_t cell = 0; cell < grid.size(); ++cell) {
    try {
      return runner::check_playable(method, grid.settings(cell).resolve(), tests);
    } catch (const model::InputError& error) {
      if (cell == 0) first_reason = error.problem();
    }
  }
  throw model::InputError(first_reason.after(
      fmt::format("every setting was skipped; with {}: ", describe_cell(grid, 0))));
}

}  // namespace

void require_answerable(const BalanceQuestion& question, const runner::Method& method) {
  require_sound_aim(question);
  const Grid grid = balance_grid(question);
  if (method.engine != runner::Engine::exact) require_few_enough_trials(question);
  require_a_playable_cell(grid, question.measure.tests, method);
}

Grid balance_grid(const BalanceQuestion& question) {
  std::vector<model::Axis> axes = question.tune;
  axes.insert(axes.end(), question.max_over.begin(), question.max_over.end());
  axes.insert(axes.end(), question.min_over.begin(), question.min_over.end());
  if (count_cells(axes) > static_cast<double>(model::kMostCells)) {
    throw model::InputError(
        fmt::format("this search is too large to finish: its settings and plans make {:.0f} cells, "
                    "and the most is {}; tune fewer parameters or take longer steps",
                    count_cells(axes), model::kMostCells));
  }
  return {question.settings, std::move(axes)};
}

Effort final_effort(const BalanceQuestion& question) {
  if (question.effort.trials || question.effort.precision) return question.effort;
  const double tightness = std::max(1.0, kUsualTolerance / question.tolerance);
  const double cap = std::min(kUsualTrials * tightness * tightness, kMostDefaultTrials);
  return {static_cast<std::uint64_t>(cap), question.tolerance / kPrecisionsInTolerance};
}

}  // namespace killdice::analysis
