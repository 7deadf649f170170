#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "analysis/axes.hpp"
#include "analysis/balance.hpp"
#include "analysis/variants.hpp"
#include "model/errors.hpp"

namespace killdice::analysis {
namespace {

constexpr double kPrecisionsInTolerance = 10;
constexpr double kMostDefaultTrials = 1e8;

void require_sound_goal(const model::Kind& kind, const Goal& goal) {
  const model::Metric metric = goal.measure.describe(kind);
  // A count may be aimed higher than it can go, to find the settings that make the most of it.
  const int least = metric.bounds.least;
  const auto require_in_reach = [&](double aim, double lowest) {
    if (aim >= lowest && (!metric.is_yes_no() || aim <= 1)) return;
    throw model::InputError(
        fmt::format("the target {} is out of reach of {}; give {}", aim, metric.name,
                    metric.is_yes_no() ? "a probability from 0 to 1, such as 0.5 or 50%"
                                       : fmt::format("{} or more", least)));
  };
  if (goal.target) {
    require_in_reach(*goal.target, least);
  } else {
    if (std::isfinite(goal.low) && metric.is_yes_no()) require_in_reach(goal.low, least);
    if (std::isfinite(goal.high)) require_in_reach(goal.high, least);
  }
  if (!(goal.tolerance > 0) || (metric.is_yes_no() && goal.unit() > 1)) {
    throw model::InputError(fmt::format(
        "the tolerance {} is not allowed; give {}", goal.tolerance,
        metric.is_yes_no() ? "more than 0 and at most 1, such as 0.02 or 2%" : "more than 0"));
  }
}

void require_sound_aim(const BalanceQuestion& question) {
  if (question.goals.empty()) throw model::InputError("nothing to aim for; give a target");
  for (const Goal& goal : question.goals) require_sound_goal(question.settings.kind(), goal);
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

/// Throws InputError unless each goal can be judged here, by one of its own plans at least.
void check_cell(const model::Settings& cell, const Variants& variants, std::size_t goals,
                const runner::Method& method) {
  std::vector<std::optional<model::Problem>> problems(goals);
  std::vector<bool> playable(goals);
  for (const Variants::Reading& reading : variants.readings) {
    const Variants::Variant& variant = variants.all[reading.variant];
    try {
      if (playable[reading.goal]) continue;
      runner::check_playable(method, variant.applied_to(cell).resolve(), variant.expressions);
      playable[reading.goal] = true;
    } catch (const model::InputError& error) {
      problems[reading.goal] = error.problem();
    }
  }
  for (std::size_t goal = 0; goal < goals; ++goal) {
    if (!playable[goal]) throw model::InputError(problems[goal].value_or(model::Problem{}));
  }
}

void require_a_playable_cell(const BalanceQuestion& question, const runner::Method& method) {
  const Grid grid = balance_grid(question);
  const Variants variants(question.settings, question.goals);
  if (static_cast<double>(grid.size()) * static_cast<double>(variants.all.size()) >
      model::kMostCells) {
    throw model::InputError(
        fmt::format("this search is too large to finish: its goals play each of {} combinations in "
                    "{} ways, and the "
                    "most in all is {}; tune fewer parameters or take longer steps",
                    grid.size(), variants.all.size(), model::kMostCells));
  }
  model::Problem first_reason;
  for (std::size_t index = 0; index < grid.kept_count(); ++index) {
    try {
      return check_cell(grid.settings(grid.kept(index)), variants, question.goals.size(), method);
    } catch (const model::InputError& error) {
      if (index == 0) first_reason = error.problem();
    }
  }
  throw model::InputError(first_reason.after(
      fmt::format("every setting was skipped; with {}: ", describe_cell(grid, grid.kept(0)))));
}

}  // namespace

void require_answerable(const BalanceQuestion& question, const runner::Method& method) {
  require_sound_aim(question);
  if (method.engine != runner::Engine::exact) require_few_enough_trials(question);
  require_a_playable_cell(question, method);
}

Grid balance_grid(const BalanceQuestion& question) {
  std::vector<model::Axis> axes = joined({&question.tune, &question.max_over, &question.min_over});
  if (count_cells(axes) > static_cast<double>(model::kMostCells)) {
    throw model::InputError(
        fmt::format("this search is too large to finish: its settings and plans make {:.0f} cells, "
                    "and the most is {}; tune fewer parameters or take longer steps",
                    count_cells(axes), model::kMostCells));
  }
  Grid grid(question.settings, std::move(axes));
  grid.keep_only(question.only);
  grid.keep_legal();
  return grid;
}

Effort final_effort(const BalanceQuestion& question, std::size_t goal) {
  const Effort& asked = question.effort;
  if (asked.precision ? goal == 0 : asked.trials.has_value()) return asked;
  const double precision = question.goals[goal].unit() / kPrecisionsInTolerance;
  if (asked.precision) return {asked.trials, precision};
  double tightness = 1;
  for (const Goal& each : question.goals)
    tightness = std::max(tightness, kUsualTolerance / each.unit());
  const double cap = std::min(kUsualTrials * tightness * tightness, kMostDefaultTrials);
  return {static_cast<std::uint64_t>(cap), precision};
}

}  // namespace killdice::analysis
