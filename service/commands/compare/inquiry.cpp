#include "service/commands/compare/inquiry.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "formats/measure.hpp"
#include "formats/values.hpp"
#include "model/wording.hpp"
#include "service/commands/compare/command.hpp"
#include "service/commands/compare/differing_cells.hpp"
#include "service/logs/tables.hpp"
#include "service/reading/choose_engine.hpp"
#include "service/reading/read_fields.hpp"
#include "service/reading/read_metrics.hpp"
#include "service/wording/scale.hpp"

namespace killdice::service {
namespace {

using analysis::Difference;
using Differences = std::vector<Difference>;

/// One of the two scenarios. Its title gains its own changes, which may be all that tells it apart.
ChangedScenario read_side(const Request& request, std::size_t index, Field field) {
  ChangedScenario side = read_scenario(request, index, field);
  const model::Kind& kind = side.settings.kind();
  std::vector<std::string> changed;
  for (const model::Change& change : read_changes(request, kind, field)) {
    side.settings.set(change.parameter, change.value);
    changed.push_back(kind.parameter(change.parameter).name + " = " + model::to_text(change.value));
  }
  if (!changed.empty()) side.title += ", with " + model::list_of(changed, "and");
  return side;
}

formats::Table compare_table(const Differences& differences) {
  formats::Table table{{"metric", "a", "b", "difference", "ci_low", "ci_high", "differs", "a_low",
                        "a_high", "a_trials", "b_low", "b_high", "b_trials"}};
  for (const Difference& row : differences) {
    formats::Record record = {row.metric.name, row.a.mean, row.b.mean, row.difference};
    add_interval(record, row.interval);
    record.emplace_back(std::string(row.differs ? "yes" : "no"));
    for (const analysis::Estimate* side : {&row.a, &row.b}) {
      add_interval(record, side->interval);
      record.push_back(formats::field_of(side->trials));
    }
    table.records.push_back(std::move(record));
  }
  return table;
}

/// Gives one side those of the other's own metrics that it lacks, if they can be read in its terms.
void share_metrics(const ChangedScenario& from, ChangedScenario& to) {
  for (const model::Expression& own : from.metrics) {
    try {
      model::find_or_add(to.metrics,
                         formats::parse_named(to.settings.kind(), own.name, own.body, to.metrics));
    } catch (const model::InputError&) {
      continue;  // it has one of that name, or lacks something that this one reads
    }
  }
}

/// The names of one side's metrics that the other has too, or of those that it lacks.
std::vector<std::string> metrics_of(const std::vector<model::Metric>& side,
                                    const std::vector<model::Metric>& other, bool shared) {
  std::vector<std::string> names;
  for (const model::Metric& metric : side) {
    const auto is_it = [&](const model::Metric& theirs) { return theirs.name == metric.name; };
    if (std::any_of(other.begin(), other.end(), is_it) == shared) names.push_back(metric.name);
  }
  return names;
}

/// Gives both sides the measure that was asked for or, by default, the first that they share.
void match_measures(const Request& request, ChangedScenario a, ChangedScenario b,
                    runner::Engine engine, analysis::CompareQuestion& question) {
  share_metrics(a, b);
  share_metrics(b, a);
  const model::Kind& kind_a = a.settings.kind();
  const model::Kind& kind_b = b.settings.kind();
  const std::vector<model::Metric> in_a = kind_a.metrics_with(a.metrics);
  const std::vector<model::Metric> in_b = kind_b.metrics_with(b.metrics);
  const std::vector<std::string> shared = metrics_of(in_a, in_b, true);
  if (shared.empty()) {
    throw model::InputError(
        fmt::format("{} and {} have no metric of the same name; rename a result so that they do",
                    kind_a.name, kind_b.name));
  }
  Request asked = request;
  if (!request.has(Field::metric)) asked.fields.push_back({Field::metric, shared.front()});
  const std::string name = read_measure(asked, a).describe(kind_a).name;
  question.measure = read_metrics(asked, a, engine);
  question.measure_b = read_metrics(asked, b, engine);
  if (const std::string own = question.measure_of(1).describe(kind_b).name; own != name) {
    throw model::InputError(fmt::format("{}: {} calls it {}; give both the same name",
                                        request.name_of(Field::metric), kind_b.name, own));
  }
  for (const auto& [side, own] :
       {std::pair("a", metrics_of(in_a, in_b, false)), {"b", metrics_of(in_b, in_a, false)}}) {
    if (own.empty()) continue;
    request.front.note(
        fmt::format("only {} has {}, which cannot be compared", side, model::list_of(own, "and")));
  }
}

analysis::CompareQuestion read_comparison(const Request& request, const ChangedScenario& a,
                                          const ChangedScenario& b) {
  analysis::CompareQuestion question{a.settings, b.settings};
  analysis::require_comparable(question);
  match_measures(request, a, b, read_method(request).engine, question);
  question.effort = read_effort(request, question.measure.describe(a.settings.kind()).is_yes_no());
  return question;
}

std::set<std::string> log_files_of(const analysis::CompareQuestion& question,
                                   const runner::Method& method) {
  std::set<std::string> files;
  for (const model::Settings* side : {&question.a, &question.b}) {
    for (const std::string& file : log_files(side->kind(), method)) files.insert(file);
  }
  return files;
}

formats::Table log_table(const std::string& file, const analysis::CompareQuestion& question,
                         const analysis::Comparison& found) {
  formats::Table table{log_columns(file)};
  table.columns.insert(table.columns.begin(), {"cell", "label"});
  for (const std::uint64_t side : {0, 1}) {
    const Difference& any = found.differences.front();
    for (formats::Record& record :
         log_records(file, (side == 0 ? question.a : question.b).kind(), found.logs[side],
                     (side == 0 ? any.a : any.b).trials.value_or(0))) {
      record.insert(record.begin(), {side + 1, std::string(side == 0 ? "a" : "b")});
      table.records.push_back(std::move(record));
    }
  }
  return table;
}

bool are_one_file_swapped(const ChangedScenario& a, const ChangedScenario& b) {
  const auto& [first, second] = std::tie(a.settings.kind().sources, b.settings.kind().sources);
  return a.swaps != b.swaps && !first.empty() && !second.empty() && first[0].name == second[0].name;
}

}  // namespace

CompareInquiry::CompareInquiry(const Request& request)
    : Inquiry(request.front),
      a_(read_side(request, 0, CompareField::set_a)),
      b_(read_side(request, 1, CompareField::set_b)),
      question_(read_comparison(request, a_, b_)),
      method_(read_method(request)) {
  method_.watch = model::Watch::log;
  fall_back_if_refused(request, a_.settings, question_.measure_of(0).expressions, method_);
  fall_back_if_refused(request, b_.settings, question_.measure_of(1).expressions, method_);
  if (a_.title == b_.title && a_.settings.kind() != b_.settings.kind()) {
    a_.title += " (" + request.scenarios[0].name + ")";
    b_.title += " (" + request.scenarios[1].name + ")";
  }
  analysis::require_answerable(question_, method_);
}

JobSpec CompareInquiry::job() const {
  JobSpec spec = analysis_spec("compare", a_, question_.measure, method_, question_.effort,
                               {kCompareFile}, {kDifferencesFigure});
  for (const std::string& file : log_files_of(question_, method_)) spec.files.push_back(file);
  spec.add_armies();
  spec.add_step_name(b_.settings.kind());
  spec.add_step_name(a_.settings.kind());
  std::map<std::string, std::string> lists;
  for (const model::ArmyInPlay& army : b_.settings.armies()) {
    lists[army.name] = army.list;
    spec.facts.emplace_back(std::string(kCostFact) + army.name + " in b", army.cost);
  }
  spec.other_inputs.add(b_.settings);
  for (const model::Expression& own : question_.measure_of(1).expressions) {
    if (!own.body.empty()) spec.other_inputs.add(own.identity);
  }
  spec.add_kind(b_.settings.kind(), "b");
  const model::Kind& kind = b_.settings.kind();
  for (std::size_t i = 0; i < kind.parameters.size(); ++i) {
    const std::string& name = kind.parameter(i).name;
    spec.facts.emplace_back(name + " in b", lists.contains(name)
                                                ? lists[name]
                                                : model::to_text(b_.settings.values()[i]));
  }
  return spec;
}

Answer CompareInquiry::find_answer(analysis::Executor& executor) {
  found_ = analysis::compare(question_, executor);
  Answer answer{.tables = {{kCompareFile, compare_table(found_.differences)}},
                .details = {{"a", a_.title}, {"b", b_.title}}};
  for (const std::string& file : log_files_of(question_, method_))
    answer.tables.push_back({file, log_table(file, question_, found_)});
  if (std::vector<std::string> cells = differing_cells(a_.settings, b_.settings); !cells.empty())
    answer.details.emplace_back("cells", std::move(cells));
  if (a_.settings.kind() != b_.settings.kind() && !are_one_file_swapped(a_, b_)) {
    const auto rules = [](const ChangedScenario& side) {
      return side.settings.kind().is_built_in() ? "built in" : side.settings.kind().name;
    };
    answer.details.emplace_back(
        "rules", std::vector{rules(a_), rules(a_) == rules(b_) ? "edited" : rules(b_)});
  }
  answer.sentence = present_compare(results_of(job(), answer), {.names = true}).sentence;
  note_if_short(answer, found_.short_of_precision);
  return answer;
}

}  // namespace killdice::service
