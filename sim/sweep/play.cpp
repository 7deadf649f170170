#include "sim/sweep/play.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "analysis/effort.hpp"
#include "sim/advice.hpp"
#include "sim/signals.hpp"
#include "sim/sweep/outputs.hpp"
#include "sim/sweep/piece.hpp"
#include "sim/terminal/console.hpp"

namespace killdice::sim {
namespace {

SweepPlan read_plan(const Arguments& arguments, formats::ScenarioFile scenario,
                    std::vector<model::Axis> axes) {
  const model::Kind& kind = scenario.settings.kind();
  SweepPlan plan{arguments.command, std::move(scenario.title),
                 analysis::Grid(std::move(scenario.settings), std::move(axes)),
                 read_measure(arguments, kind), read_method(arguments)};
  const auto trials = read_trials(arguments);
  const auto half_width = read_precision(arguments, plan.measure.describe(kind).is_yes_no());
  if (plan.method.engine != runner::Engine::exact) {
    plan.half_width = half_width;
    plan.trials = trials.value_or(half_width ? analysis::kDefaultTrialCap : analysis::kUsualTrials);
  }
  return plan;
}

/// Such as the burst of a calibre that is not fired, unless the calibre is varied.
void note_changes_without_effect(const Arguments& arguments, const SweepPlan& plan) {
  const std::vector<std::string> varied = plan.grid.varied_names();
  for (const model::Change& change : read_changes(arguments, plan.kind())) {
    const model::Parameter& parameter = plan.kind().parameters[change.parameter];
    const auto& condition = parameter.only_when;
    if (!condition || plan.grid.base().in_effect(parameter)) continue;
    if (std::count(varied.begin(), varied.end(), condition->name) > 0) continue;
    note(fmt::format("--set {} has an effect only when {} = {}", parameter.name, condition->name,
                     model::to_text(condition->value)));
  }
}

}  // namespace

std::vector<Option> with_sweep_options(std::vector<Option> own) {
  own.insert(own.end(),
             {option::trials(),
              option::precision(),
              option::metric(),
              option::sort(),
              option::top(),
              {"--shard", "K/N", "Do the K-th of N pieces, for 'killdice merge' to join"}});
  return with_job_options(std::move(own));
}

JobSpec checked_spec(const SweepPlan& plan, std::optional<Shard> shard,
                     const std::stop_token& stop) {
  std::string first_reason;
  for (std::size_t cell = 0; cell < plan.grid.size(); ++cell) {
    stop_if_asked(stop);
    try {
      const model::Scenario scenario = plan.grid.settings(cell).resolve();
      runner::check_playable(plan.method, scenario, plan.measure.tests);
      JobSpec spec = plan.job_spec();
      spec.shard = shard;
      if (plan.kind().scenery) spec.scenery = plan.kind().scenery(scenario);
      spec.files = ResultFiles::names(plan.kind().item_table.has_value());
      return spec;
    } catch (const model::InputError& error) {
      if (cell == 0) first_reason = worded(error.problem());
    }
  }
  if (plan.grid.axes().empty()) throw model::InputError(first_reason);
  throw model::InputError("every cell would be skipped; in the first, " + first_reason);
}

ExitCode play_sweep(const Arguments& arguments, formats::ScenarioFile scenario,
                    std::vector<model::Axis> axes, const std::stop_token& stop) {
  const SweepPlan plan = read_plan(arguments, std::move(scenario), std::move(axes));
  const Presentation presentation = read_presentation(arguments, plan);
  const std::optional<Shard> shard = arguments.read("--shard", parse_shard);
  const auto plan_for_merge = [&] { return shard && shard->index == 1 ? encode(plan) : ""; };
  Job job(arguments, checked_spec(plan, shard, stop), stop, plan_for_merge);
  note_changes_without_effect(arguments, plan);
  if (shard && !arguments.has("--out"))
    note("without --out, this piece cannot be merged with the others");

  const Piece piece(plan, shard.value_or(Shard{}));
  SweepOutputs outputs(plan, presentation, job, stop);
  job.play(
      plan.method, piece.size(), [&](std::size_t place) { return piece.task(piece.cell(place)); },
      [&](std::size_t place, runner::CellResult result) {
        outputs.add(piece.cell(place), std::move(result));
      });
  outputs.finish();
  return ExitCode::done;
}

}  // namespace killdice::sim
