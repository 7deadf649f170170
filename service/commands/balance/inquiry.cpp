#include "service/commands/balance/inquiry.hpp"

#include <set>

#include <fmt/core.h>

#include "analysis/axes.hpp"
#include "service/commands/balance/command.hpp"
#include "service/commands/check/inquiry.hpp"
#include "service/reading/choose_engine.hpp"
#include "service/reading/read_fields.hpp"
#include "service/wording/findings.hpp"
#include "service/wording/numbers.hpp"
#include "service/wording/terms.hpp"

namespace killdice::service {
namespace {

using analysis::BalanceQuestion;

/// A goal's own `set` and plans win, which would otherwise look like a parameter that does not
/// matter.
void note_goals_that_fix_values(const Request& request, const BalanceQuestion& question) {
  const std::vector<model::Axis> axes =
      analysis::joined({&question.tune, &question.max_over, &question.min_over});
  for (const analysis::Goal& goal : question.goals) {
    std::set<std::size_t> own;
    for (const model::Change& change : goal.changes) own.insert(change.parameter);
    for (const model::Axis& plan : analysis::joined({&goal.max_over, &goal.min_over}))
      own.insert(plan.parameters.begin(), plan.parameters.end());
    for (const model::Axis& axis : axes) {
      for (const std::size_t parameter : axis.parameters) {
        if (!own.contains(parameter)) continue;
        request.front.note(
            fmt::format("'{}' sets {} itself, so the values tried for it are not used there",
                        goal.name, question.settings.kind().parameter(parameter).name));
      }
    }
  }
}

BalanceQuestion read_question(const Request& request, const ChangedScenario& scenario) {
  const model::Kind& kind = scenario.settings.kind();
  BalanceQuestion question{.settings = scenario.settings,
                           .tune = read_axes(request, kind, BalanceField::tune),
                           .goals = read_goals(request, scenario),
                           .top = read_top(request).value_or(analysis::kUsualFinalists),
                           .max_over = read_axes(request, kind, BalanceField::max_over),
                           .min_over = read_axes(request, kind, BalanceField::min_over),
                           .only = read_only(request, kind)};
  for (const auto* axes : {&question.tune, &question.max_over, &question.min_over}) {
    note_overridden_changes(request, scenario, *axes);
  }
  note_goals_that_fix_values(request, question);
  question.effort = read_effort(request, question.goals.front().measure.describe(kind).is_yes_no());
  return question;
}

void add_goals(JobSpec& spec, const BalanceQuestion& question) {
  const model::Kind& kind = question.settings.kind();
  const analysis::Goal& first = question.goals.front();
  spec.other_inputs.add_decimal(first.middle()).add_decimal(first.tolerance);
  spec.facts.insert(spec.facts.end(), {{"target", model::to_text(first.middle())},
                                       {"tolerance", model::to_text(first.tolerance)}});
  // One target adds nothing more to the job's identity.
  if (question.goals.size() == 1 && first.target) return;

  spec.facts.emplace_back("number of goals", std::to_string(question.goals.size()));
  std::size_t number = 0;
  for (const analysis::Goal& goal : question.goals) {
    const model::Metric metric = goal.measure.describe(kind);
    model::Settings changed = question.settings;
    changed.apply(goal.changes);
    spec.other_inputs.add(goal.name)
        .add(metric.name)
        .add_decimal(goal.low)
        .add_decimal(goal.high)
        .add(changed);
    for (const model::Change& change : goal.changes)
      spec.other_inputs.add(kind.parameter(change.parameter).name);
    add_particulars(spec.other_inputs, kind, goal);
    spec.other_metrics.push_back(metric);
    spec.facts.emplace_back(fmt::format("goal {}", ++number),
                            metric.name + " " + bounds_text(metric, goal.low, goal.high));
  }
}

/// The usual tolerance is meant for a chance.
std::string tolerance_warning(const FrontEnd& front, const BalanceQuestion& question) {
  for (const analysis::Goal& goal : question.goals) {
    const model::Metric metric = goal.measure.describe(question.settings.kind());
    if (metric.is_yes_no() || !goal.needs_tolerance()) continue;
    return fmt::format(
        " The tolerance is only {}, the default, which is meant for a chance; for a count, give a "
        "wider "
        "{}, such as 0.5.",
        spaced({model::to_text(goal.tolerance), metric.unit}), front.name_of(Field::tolerance));
  }
  return {};
}

}  // namespace

BalanceInquiry::BalanceInquiry(const Request& request)
    : Inquiry(request.front),
      scenario_(read_scenario(request)),
      question_(read_question(request, scenario_)),
      method_(read_method(request)),
      tolerance_is_given_(request.has(Field::tolerance)) {
  fall_back_if_refused(request, analysis::balance_grid(question_),
                       question_.goals.front().measure.expressions, method_);
  analysis::require_answerable(question_, method_);
}

JobSpec BalanceInquiry::job() const {
  JobSpec spec = analysis_spec("balance", scenario_, question_.goals.front().measure, method_,
                               question_.effort, {kBalanceFile, kGoalsFile}, {kCandidatesFigure},
                               common_given(question_) != nullptr);
  for (const auto* axes : {&question_.tune, &question_.max_over, &question_.min_over}) {
    spec.other_inputs.add(axes->size());
    spec.add_axes(*axes);
  }
  spec.other_inputs.add(question_.top);
  add_goals(spec, question_);
  spec.add_only(question_.only);
  spec.add_armies();
  spec.facts.insert(
      spec.facts.end(),
      {{"number of finalists", std::to_string(question_.top)},
       {"number of plans", model::to_text(analysis::count_cells(question_.max_over))},
       {"number of replies", model::to_text(analysis::count_cells(question_.min_over))}});
  return spec;
}

void BalanceInquiry::check_columns(Tables /*wanted*/) const {
  require_distinct_columns(question_.settings.kind(), kBalanceFile, balance_columns(question_));
}

Answer BalanceInquiry::find_answer(analysis::Executor& executor) {
  found_ = analysis::balance(question_, executor);
  Answer answer = balance_answer(question_, found_);
  if (!tolerance_is_given_) answer.sentence += tolerance_warning(front(), question_);
  if (found_.skipped > 0) {
    answer.notes.insert(
        answer.notes.begin(),
        fmt::format("skipped {}; the first has {}", grouped_count(found_.skipped, "combination"),
                    front().worded(found_.first_skip)));
  }
  note_if_short(answer, found_.short_of_precision);
  return answer;
}

}  // namespace killdice::service
