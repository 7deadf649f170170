#include "service/balance/inquiry.hpp"

#include <fmt/core.h>

#include "analysis/axes.hpp"
#include "formats/values.hpp"
#include "service/balance/findings.hpp"
#include "service/choose_engine.hpp"
#include "service/numbers.hpp"
#include "service/read_fields.hpp"

namespace killdice::service {
namespace {

using analysis::BalanceQuestion;

constexpr const char* kBalanceFile = "balance.csv";

/// Reads METRIC=X. A test has signs of its own, so it is the last = that counts. With a metric of
/// interest, X may stand alone.
void parse_target(const Request& request, const std::string& text, BalanceQuestion& question) {
  const model::Kind& kind = question.settings.kind();
  const std::size_t sign = text.rfind('=');
  const bool named = sign != std::string::npos;
  const bool in_a_test = named && (sign == 0 || text.find_first_of("=<>!", sign - 1) == sign - 1);
  if (in_a_test || (!named && !request.has(Field::metric))) {
    throw model::InputError(
        fmt::format("'{}' is not METRIC=X; write it like {}=0.5", text, kind.metrics.front().name));
  }
  const std::string asked = question.measure.describe(kind).name;
  if (named) question.measure = formats::parse_measure(kind, text.substr(0, sign));
  const model::Metric metric = question.measure.describe(kind);
  if (request.has(Field::metric) && metric.name != asked) {
    throw model::InputError(fmt::format("it names {0}, but {1} names {2}; leave {1} out",
                                        metric.name, request.name_of(Field::metric), asked));
  }
  question.target = formats::parse_number(named ? text.substr(sign + 1) : text, metric.is_yes_no());
}

void read_target(const Request& request, BalanceQuestion& question) {
  question.measure = read_measure(request, question.settings.kind());
  const Request::Given* target = request.find(Field::target);
  if (target != nullptr && target->number) {
    question.target = *target->number;
    return;
  }
  model::at_place(request.name_of(Field::target),
                  [&] { parse_target(request, target != nullptr ? target->text : "", question); });
}

BalanceQuestion read_question(const Request& request, const ChangedScenario& scenario) {
  const model::Kind& kind = scenario.settings.kind();
  BalanceQuestion question{.settings = scenario.settings,
                           .tune = read_axes(request, kind, Field::tune),
                           .top = read_top(request).value_or(analysis::kUsualFinalists),
                           .max_over = read_axes(request, kind, Field::max_over),
                           .min_over = read_axes(request, kind, Field::min_over)};
  for (const auto* axes : {&question.tune, &question.max_over, &question.min_over}) {
    note_overridden_changes(request, scenario, *axes);
  }
  read_target(request, question);
  const bool yes_no = question.measure.describe(kind).is_yes_no();
  question.tolerance = read_number(request, Field::tolerance, yes_no).value_or(question.tolerance);
  question.effort = read_effort(request, yes_no);
  return question;
}

}  // namespace

BalanceInquiry::BalanceInquiry(const Request& request)
    : Inquiry(request.front),
      scenario_(read_scenario(request)),
      question_(read_question(request, scenario_)),
      method_(read_method(request)),
      tolerance_is_given_(request.has(Field::tolerance)) {
  fall_back_if_refused(request, analysis::balance_grid(question_), question_.measure.tests,
                       method_);
  analysis::require_answerable(question_, method_);
}

JobSpec BalanceInquiry::job() const {
  JobSpec spec = analysis_spec("balance", question_.settings, scenario_.title, question_.measure,
                               method_, question_.effort, {kBalanceFile});
  spec.set = scenario_.names_set();
  for (const auto* axes : {&question_.tune, &question_.max_over, &question_.min_over}) {
    spec.other_inputs.add(axes->size());
    spec.add_axes(*axes);
  }
  spec.other_inputs.add(question_.top)
      .add_decimal(question_.target)
      .add_decimal(question_.tolerance);
  spec.facts = {{"target", model::to_text(question_.target)},
                {"tolerance", model::to_text(question_.tolerance)},
                {"number of finalists", std::to_string(question_.top)},
                {"number of plans", model::to_text(analysis::count_cells(question_.max_over))},
                {"number of replies", model::to_text(analysis::count_cells(question_.min_over))}};
  return spec;
}

void BalanceInquiry::check_columns(Tables /*wanted*/) const {
  require_distinct_columns(question_.settings.kind(), kBalanceFile,
                           BalanceFindings(question_, {}).table().columns);
}

Answer BalanceInquiry::find_answer(analysis::Executor& executor) {
  found_ = analysis::balance(question_, executor);
  const BalanceFindings findings(question_, found_);
  const model::Metric metric = question_.measure.describe(question_.settings.kind());
  Answer answer{.sentence = findings.sentence(),
                .page = findings.page(),
                .tables = {{kBalanceFile, findings.table()}},
                .details = {{"target", question_.target},
                            {"tolerance", question_.tolerance},
                            {"plans", findings.plans()}},
                .met = findings.count(analysis::Verdict::outside) < found_.finalists.size()};
  if (!metric.is_yes_no() && !tolerance_is_given_) {
    answer.sentence += fmt::format(
        " The tolerance is only {}{}{}, the default, which is meant for a chance; for a count, "
        "give "
        "a wider {}, such as 0.5.",
        question_.tolerance, metric.unit.empty() ? "" : " ", metric.unit,
        front().name_of(Field::tolerance));
  }
  if (found_.skipped > 0) {
    answer.notes.push_back(fmt::format("skipped {}; the first has {}",
                                       grouped_count(found_.skipped, "combination"),
                                       front().worded(found_.first_skip)));
  }
  note_idle(answer, findings.idle_parameters(), metric);
  note_if_short(answer, found_.short_of_precision);
  return answer;
}

}  // namespace killdice::service
