#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "analysis/axes.hpp"
#include "analysis/piece.hpp"
#include "formats/cells_file.hpp"
#include "formats/limits.hpp"
#include "formats/values.hpp"
#include "service/commands/sweep/command.hpp"
#include "service/commands/sweep/inquiry.hpp"
#include "service/reading/choose_engine.hpp"
#include "service/reading/read_fields.hpp"
#include "service/reading/read_metrics.hpp"
#include "service/reading/read_scenario.hpp"

namespace killdice::service {
namespace {

Shard parse_shard(std::string_view text) {
  const std::size_t slash = text.find('/');
  if (slash == std::string_view::npos) {
    throw model::InputError(
        fmt::format("'{}' is not K/N; the second of eight pieces is 2/8", text));
  }
  const std::uint64_t count =
      formats::parse_count(text.substr(slash + 1), 1, analysis::kMostPieces);
  const std::uint64_t index = formats::parse_count(text.substr(0, slash), 0, runner::kMostTrials);
  if (index < 1 || index > count) {
    throw model::InputError(
        fmt::format("there is no piece {0} of {1}; give 1/{1} to {1}/{1}", index, count));
  }
  return {index, count};
}

model::Axis read_cells(const Request& request, const model::Kind& kind, const std::string& name) {
  const std::string bytes = model::at_place(request.name_of(SweepField::cells), [&] {
    return request.front.read(name, formats::kMostCellsBytes);
  });
  return formats::parse_cells(kind, bytes, name);
}

std::vector<model::Axis> read_sweep_axes(const Request& request, ChangedScenario& scenario) {
  const model::Kind& kind = scenario.settings.kind();
  const Request::Given* cells = request.find(SweepField::cells);
  std::vector<model::Axis> axes = read_axes(request, kind);
  if (axes.empty() && cells == nullptr) {
    axes = std::move(scenario.vary);
  } else if (axes.empty() && !scenario.vary.empty()) {
    request.front.note(
        fmt::format("the cells come from {}, and the scenario's [vary] table is not used",
                    request.name_of(SweepField::cells)));
  }
  note_overridden_changes(request, scenario, axes);
  if (cells != nullptr) axes.insert(axes.begin(), read_cells(request, kind, cells->text));
  if (axes.empty()) {
    throw model::InputError(
        fmt::format("there is nothing to vary; give {} NAME=VALUES or {} FILE, or put a [vary] "
                    "table in the scenario",
                    request.name_of(Field::vary), request.name_of(SweepField::cells)));
  }
  return axes;
}

/// A value that no cell is left with goes too, so that cards and figures have no empty line.
void leave_out_cells(SweepPlan& plan) {
  if (plan.only.empty()) return;
  plan.grid.keep_only(plan.only);
  plan.grid = {plan.grid.base(), analysis::axes_in_use(plan.grid)};
  plan.grid.keep_only(plan.only);
}

/// Such as a change to a parameter that another switches off, unless that other is varied.
void note_changes_without_effect(const Request& request, const std::vector<model::Change>& changes,
                                 const analysis::Grid& grid) {
  const std::vector<std::string> varied = grid.varied_names();
  for (const model::Change& change : changes) {
    const model::Parameter& parameter = grid.base().kind().parameter(change.parameter);
    const auto& condition = parameter.only_when;
    if (!condition || grid.base().in_effect(parameter)) continue;
    if (std::count(varied.begin(), varied.end(), condition->name) > 0) continue;
    request.front.note(fmt::format("{} {} has an effect only when {} = {}",
                                   request.name_of(Field::set), parameter.name, condition->name,
                                   model::to_text(condition->value)));
  }
}

}  // namespace

SweepPlan SweepInquiry::read_plan(const Request& request, Command command) {
  const bool varies = command == SweepInquiry::Command::sweep;
  ChangedScenario scenario = read_scenario(request);
  if (!varies && !scenario.vary.empty()) {
    request.front.note("'run' plays the scenario as it stands; 'sweep' uses its [vary] table");
  }
  const model::Kind& kind = scenario.settings.kind();
  std::vector<model::Axis> axes;
  if (varies) axes = read_sweep_axes(request, scenario);
  if (!varies)
    refuse_field(request, Field::only, "a run has no combinations to leave out; vary something");
  runner::Method method = read_method(request);
  method.watch = model::Watch::log;
  SweepPlan plan{{analysis::Grid(scenario.settings, std::move(axes)),
                  read_metrics(request, scenario, method.engine)},
                 varies ? "sweep" : "run",
                 scenario.title,
                 method};
  plan.description = scenario.description;
  plan.only = read_only(request, kind);
  model::at_place(request.name_of(Field::only), [&] { leave_out_cells(plan); });
  const analysis::Effort effort = read_effort(request, plan.measure.describe(kind).is_yes_no());
  if (plan.method.engine != runner::Engine::exact) {
    plan.half_width = effort.precision;
    plan.trials = effort.trials.value_or(effort.precision ? analysis::kDefaultTrialCap
                                                          : analysis::kUsualTrials);
  }
  fall_back_if_refused(request, plan.grid, plan.measure.expressions, plan.method);
  plan.stream = stream_of(kind);
  plan.set = scenario.names_set();
  note_changes_without_effect(request, scenario.changes, plan.grid);
  return plan;
}

std::optional<Shard> SweepInquiry::read_shard(const Request& request) {
  return request.read(SweepField::shard, parse_shard);
}

}  // namespace killdice::service
