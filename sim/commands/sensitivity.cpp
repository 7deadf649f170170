#include "analysis/sensitivity.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "analysis/axes.hpp"
#include "formats/values.hpp"
#include "model/wording.hpp"
#include "sim/analyses/common.hpp"
#include "sim/analyses/job_player.hpp"
#include "sim/analyses/sensitivity_files.hpp"
#include "sim/analyses/sensitivity_text.hpp"
#include "sim/cli/inputs.hpp"
#include "sim/commands/commands.hpp"
#include "sim/terminal/console.hpp"
#include "sim/terminal/text.hpp"

namespace killdice::sim {
namespace {

using analysis::SensitivityQuestion;

constexpr std::size_t kUsualWorthRows = 30;

/// A rule that the user has settled with --set is no longer in doubt.
std::vector<model::Axis> open_readings(const Arguments& arguments,
                                       const model::Settings& settings) {
  std::vector<model::Axis> axes = analysis::plausible_readings(settings);
  for (const model::Change& change : read_changes(arguments, settings.kind())) {
    const auto settled = [&](const model::Axis& axis) {
      return axis.parameters[0] == change.parameter;
    };
    if (std::erase_if(axes, settled) == 0) continue;
    note(fmt::format("{} is fixed by --set, so its other readings are not tried",
                     settings.kind().parameters[change.parameter].name));
  }
  return axes;
}

std::size_t parse_unit(const analysis::Grid& grid, const std::string& text) {
  const std::size_t parameter =
      formats::parse_parameter(grid.base().kind(), text.substr(0, text.find('+')));
  std::vector<std::string> choices;
  for (std::size_t axis = 0; axis < grid.axes().size(); ++axis) {
    if (!analysis::varies_a_number(grid, axis)) continue;
    const std::vector<std::size_t>& moved = grid.axes()[axis].parameters;
    if (std::find(moved.begin(), moved.end(), parameter) != moved.end()) return axis;
    choices.push_back(analysis::axis_name(grid, axis));
  }
  throw model::InputError(fmt::format(
      "{} is not a number that is varied; {}", text,
      choices.empty() ? "vary one with --vary" : "give " + model::list_of(choices, "or")));
}

SensitivityQuestion read_sensitivity_question(const Arguments& arguments,
                                              const model::Settings& settings) {
  const model::Kind& kind = settings.kind();
  SensitivityQuestion question{settings, read_axes(arguments, kind), read_measure(arguments, kind)};
  question.effort = read_effort(arguments, question.measure.describe(kind).is_yes_no());
  if (question.vary.empty()) question.vary = open_readings(arguments, settings);
  question.unit = arguments.read("--unit", [&](const std::string& text) {
    return parse_unit(analysis::sensitivity_grid(question), text);
  });
  return question;
}

JobSpec describe_job(const SensitivityQuestion& question, const std::string& title,
                     const runner::Method& method) {
  JobSpec spec = analysis_spec("sensitivity", question.settings, title, question.measure, method,
                               question.effort, sensitivity_file_names());
  spec.add_axes(question.vary);
  spec.other_inputs.add(question.unit.value_or(question.vary.size()));
  return spec;
}

std::vector<std::string> idle_parameters(const analysis::Grid& grid,
                                         const analysis::Sensitivity& found) {
  std::vector<std::string> names;
  for (const analysis::Influence& influence : found.influences) {
    if (influence.has_no_effect()) names.push_back(analysis::axis_name(grid, influence.axis));
  }
  return names;
}

/// Worth means little between rules, so for the plausible readings it is shown only if asked for.
void print_findings(const Arguments& arguments, const Showing& showing, const SensitivityText& text,
                    const formats::Table& main) {
  const bool show_worth =
      showing.format == Format::table && (arguments.has("--vary") || arguments.has("--unit"));
  const std::string warning = text.worth_warning();

  std::string page =
      paragraph(text.answer()) + "\n" + text.influences(showing.rows(main.records.size()));
  if (show_worth) page += "\n" + text.worth(showing.top.value_or(kUsualWorthRows));
  if (show_worth && !warning.empty()) page += "\n" + paragraph("Warning: " + warning);
  showing.print(main, page);
  if (!show_worth && !warning.empty() && arguments.has("--out")) note("worth.csv: " + warning);
}

ExitCode run_sensitivity(const Arguments& arguments, const std::stop_token& stop) {
  const formats::ScenarioFile scenario = read_scenario(arguments);
  const SensitivityQuestion question = read_sensitivity_question(arguments, scenario.settings);
  const runner::Method method = read_method(arguments);
  const Showing showing = read_showing(arguments);
  analysis::require_answerable(question, method);
  if (!arguments.has("--vary") && !scenario.vary.empty())
    note(
        "the plausible readings are varied, not the scenario's [vary] table; give others with "
        "--vary");

  Job job(arguments, describe_job(question, scenario.title, method), stop);
  JobExecutor executor(job, method);
  const analysis::Sensitivity found = analysis::sensitivity(question, executor);

  const analysis::Grid grid = analysis::sensitivity_grid(question);
  const model::Metric metric = question.measure.describe(scenario.settings.kind());
  const SensitivityText text(grid, metric, found, !arguments.has("--vary"));
  const std::vector<NamedTable> files = sensitivity_files(grid, metric, found);
  print_findings(arguments, showing, text, files.front().table);
  note_idle(idle_parameters(grid, found), metric);
  note_if_short(found.short_of_precision);
  job.finish(files,
             {{"answer", text.answer()},
              {"unit", found.unit ? analysis::axis_name(grid, *found.unit) : ""},
              {"method", std::string(found.design == analysis::Design::grid ? "grid" : "sobol")}});
  return ExitCode::done;
}

}  // namespace

Command sensitivity_command() {
  return {
      "sensitivity",
      "Which rules matter, and what is an HMG worth?",
      {"killdice sensitivity wall-game2",
       "killdice sensitivity wall-game2 --vary attacker.squads=2..6 --vary defender.hmg=0..4"},
      {scenario_positional()},
      with_job_options(
          {option::vary().with_help("Values to try; repeatable (default: the plausible readings)"),
           option::metric(),
           {"--unit", "NAME", "The varied number to give worth in (default: the first)"},
           option::set(),
           option::trials().with_help(
               "Trials a combination (default: chosen to suit their number)"),
           option::precision().with_help("Know each combination to within E; --trials is the cap"),
           option::format(),
           option::top()}),
      run_sensitivity};
}

}  // namespace killdice::sim
