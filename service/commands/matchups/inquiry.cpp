#include "service/commands/matchups/inquiry.hpp"

#include <fmt/core.h>

#include "service/commands/matchups/command.hpp"
#include "service/reading/choose_engine.hpp"
#include "service/reading/read_fields.hpp"
#include "service/reading/read_metrics.hpp"
#include "service/wording/numbers.hpp"

namespace killdice::service {
namespace {

using analysis::kOurs;
using analysis::kTheirs;

std::vector<model::Axis> read_choices(const Request& request, const ChangedScenario& scenario,
                                      Field side) {
  std::vector<model::Axis> axes = read_axes(request, scenario.settings.kind(), side);
  if (axes.empty()) {
    throw model::InputError(
        fmt::format("each side needs its choices; give {} NAME=VALUES", request.name_of(side)));
  }
  note_overridden_changes(request, scenario, axes);
  return axes;
}

analysis::MatchupsQuestion read_matchups(const Request& request, const ChangedScenario& scenario) {
  const model::Kind& kind = scenario.settings.kind();
  analysis::MatchupsQuestion question{scenario.settings,
                                      {read_choices(request, scenario, MatchupsField::ours),
                                       read_choices(request, scenario, MatchupsField::theirs)},
                                      read_measure(request, scenario),
                                      read_only(request, kind)};
  question.effort = read_effort(request, question.measure.describe(kind).is_yes_no());
  return question;
}

}  // namespace

MatchupsInquiry::MatchupsInquiry(const Request& request)
    : Inquiry(request.front),
      scenario_(read_scenario(request)),
      question_(read_matchups(request, scenario_)),
      choices_(question_),
      method_(read_method(request)) {
  fall_back_if_refused(request, choices_.settings(0), question_.measure.expressions, method_);
  analysis::require_answerable(question_, choices_, method_);
  if (choices_.skipped() == 0) return;
  front().note(fmt::format("left out {} whose values do not fit together; the first is in {}",
                           grouped_count(choices_.skipped(), "choice"),
                           front().worded(choices_.first_skip())));
}

JobSpec MatchupsInquiry::job() const {
  JobSpec spec = analysis_spec("matchups", scenario_, question_.measure, method_, question_.effort,
                               {kMixFile, kPairsFile}, {kMixFigure, kPairsFigure});
  for (const std::size_t side : {kOurs, kTheirs}) {
    spec.other_inputs.add(question_.axes[side].size());
    spec.add_axes(question_.axes[side]);
    spec.facts.emplace_back(fmt::format("number of choices for {}", analysis::kSideNames[side]),
                            std::to_string(choices_.count(side)));
  }
  spec.add_only(question_.only);
  spec.add_armies();
  return spec;
}

void MatchupsInquiry::check_columns(Tables wanted) const {
  const model::Kind& kind = question_.settings.kind();
  require_distinct_columns(kind, kMixFile, mix_columns(choices_));
  if (wanted == Tables::all) require_distinct_columns(kind, kPairsFile, pair_columns(choices_));
}

Answer MatchupsInquiry::find_answer(analysis::Executor& executor) {
  found_ = analysis::matchups(question_, choices_, executor);
  Answer answer =
      matchups_answer(choices_, question_.measure.describe(question_.settings.kind()), found_);
  say_what_is_given(answer, question_.measure);
  note_if_short(answer, found_.short_of_precision);
  return answer;
}

}  // namespace killdice::service
