#include "service/commands/sensitivity/inquiry.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "analysis/axes.hpp"
#include "formats/values.hpp"
#include "model/wording.hpp"
#include "service/commands/sensitivity/command.hpp"
#include "service/commands/sensitivity/study.hpp"
#include "service/reading/choose_engine.hpp"
#include "service/reading/read_fields.hpp"
#include "service/reading/read_metrics.hpp"
#include "service/wording/effects.hpp"

namespace killdice::service {
namespace {

using analysis::SensitivityQuestion;

/// A rule that the user has set, or that the scenario calls settled, is no longer in doubt.
std::vector<model::Axis> open_readings(const Request& request, const ChangedScenario& scenario) {
  std::vector<model::Axis> axes = analysis::plausible_readings(scenario.settings);
  std::erase_if(axes, [&](const model::Axis& axis) {
    return std::count(scenario.settled.begin(), scenario.settled.end(), axis.parameters[0]) > 0;
  });
  for (const model::Change& change : scenario.changes) {
    const auto settled = [&](const model::Axis& axis) {
      return axis.parameters[0] == change.parameter;
    };
    if (std::erase_if(axes, settled) == 0) continue;
    request.front.note(fmt::format("{} is fixed by {}, so its other readings are not tried",
                                   scenario.settings.kind().parameter(change.parameter).name,
                                   request.name_of(Field::set)));
  }
  return axes;
}

std::size_t parse_unit(const Request& request, const analysis::Grid& grid,
                       const std::string& text) {
  const std::size_t parameter =
      formats::parse_parameter(grid.base().kind(), text.substr(0, text.find('+')));
  std::vector<std::string> choices;
  for (std::size_t axis = 0; axis < grid.axes().size(); ++axis) {
    if (!analysis::varies_a_number(grid, axis)) continue;
    const std::vector<std::size_t>& moved = grid.axes()[axis].parameters;
    if (std::find(moved.begin(), moved.end(), parameter) != moved.end()) return axis;
    choices.push_back(analysis::axis_name(grid, axis));
  }
  throw model::InputError(fmt::format("{} is not a number that is varied; {}", text,
                                      choices.empty()
                                          ? "vary one with " + request.name_of(Field::vary)
                                          : "give " + model::list_of(choices, "or")));
}

SensitivityQuestion read_question(const Request& request, const ChangedScenario& scenario) {
  const model::Kind& kind = scenario.settings.kind();
  refuse_field(request, Field::only, "sensitivity needs every combination; leave it out");
  SensitivityQuestion question{scenario.settings, read_axes(request, kind),
                               read_measure(request, scenario)};
  question.effort = read_effort(request, question.measure.describe(kind).is_yes_no());
  note_overridden_changes(request, scenario, question.vary);
  if (question.vary.empty()) question.vary = open_readings(request, scenario);
  if (question.vary.empty()) {
    throw model::InputError(
        fmt::format("there is nothing to vary, as no parameter is left with readings=[...]; give "
                    "{} NAME=VALUES",
                    request.name_of(Field::vary)));
  }
  question.unit = request.read(SensitivityField::unit, [&](const std::string& text) {
    return parse_unit(request, analysis::sensitivity_grid(question), text);
  });
  return question;
}

std::vector<std::string> idle_parameters(const analysis::Grid& grid,
                                         const analysis::Sensitivity& found) {
  std::vector<std::string> names;
  for (const analysis::Influence& influence : found.influences) {
    if (influence.has_no_effect()) names.push_back(analysis::axis_name(grid, influence.axis));
  }
  return names;
}

}  // namespace

SensitivityInquiry::SensitivityInquiry(const Request& request)
    : Inquiry(request.front),
      scenario_(read_scenario(request)),
      question_(read_question(request, scenario_)),
      method_(read_method(request)),
      tries_readings_(!request.has(Field::vary)) {
  fall_back_if_refused(request, analysis::sensitivity_grid(question_),
                       question_.measure.expressions, method_);
  analysis::require_answerable(question_, method_);
  if (!tries_readings_ || scenario_.vary.empty()) return;
  front().note(
      "the plausible readings are varied, not the scenario's [vary] table; give others with " +
      request.name_of(Field::vary));
}

JobSpec SensitivityInquiry::job() const {
  JobSpec spec =
      analysis_spec("sensitivity", scenario_, question_.measure, method_, question_.effort,
                    {kIndicesFile, kEffectsFile, kReadingsFile, kWorthFile},
                    {kReadingsFigure, kIndicesFigure, kEffectsFigure});
  spec.add_axes(question_.vary);
  spec.add_armies();
  spec.other_inputs.add(question_.unit.value_or(question_.vary.size()));
  const analysis::Grid grid = analysis::sensitivity_grid(question_);
  spec.facts.emplace_back(
      "unit", question_.unit ? analysis::axis_name(grid, *question_.unit) : "the default");
  return spec;
}

std::vector<std::string> SensitivityInquiry::notes_on_tables(bool document_is_shown) const {
  if (worth_warning_.empty() || (document_is_shown && shows_worth_)) return {};
  return {"worth.csv: " + worth_warning_};
}

Answer SensitivityInquiry::find_answer(analysis::Executor& executor) {
  found_ = analysis::sensitivity(question_, executor);
  const analysis::Grid grid = analysis::sensitivity_grid(question_);
  const model::Metric metric = question_.measure.describe(question_.settings.kind());
  Answer answer{
      .tables = sensitivity_files(grid, metric, found_),
      .details = {
          {"unit", found_.unit ? analysis::axis_name(grid, *found_.unit) : ""},
          {"method", std::string(found_.design == analysis::Design::grid ? "grid" : "sobol")}}};
  if (tries_readings_) answer.details.emplace_back("varied", std::string("readings"));
  answer.details.insert(answer.details.end(),
                        {{"combinations", static_cast<double>(found_.combinations)},
                         {"cut_short", static_cast<double>(found_.cut_short)}});
  const Results results = results_of(job(), answer);
  const Style style{.names = true};
  answer.sentence = present_sensitivity(results, style).sentence;
  const Study study(results, style);
  worth_warning_ = worth_warning(study, front().name_of(SensitivityField::unit));
  shows_worth_ = shows_worth(study);
  note_idle(answer, idle_parameters(grid, found_), metric.name);
  note_if_short(answer, found_.short_of_precision);
  return answer;
}

}  // namespace killdice::service
