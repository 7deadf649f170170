#include "service/commands/compare/inquiry.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "formats/measure.hpp"
#include "formats/names.hpp"
#include "formats/values.hpp"
#include "model/wording.hpp"
#include "service/reading/choose_engine.hpp"
#include "service/reading/read_fields.hpp"
#include "service/reading/read_metrics.hpp"
#include "service/wording/numbers.hpp"
#include "service/wording/scale.hpp"
#include "service/wording/terms.hpp"

namespace killdice::service {
namespace {

using analysis::Difference;
using Differences = std::vector<Difference>;

constexpr const char* kCompareFile = "compare.csv";

/// One of the two scenarios. Its title gains its own changes, which may be all that tells it apart.
ChangedScenario read_side(const Request& request, std::size_t index, Field field) {
  ChangedScenario side = read_scenario(request, index, field);
  const model::Kind& kind = side.settings.kind();
  std::vector<std::string> changed;
  for (const model::Change& change : read_changes(request, kind, field)) {
    side.settings.set(change.parameter, change.value);
    changed.push_back(kind.parameters[change.parameter].name + " = " +
                      model::to_text(change.value));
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

Scale scale_of(const Difference& row) {
  return {row.metric.is_yes_no(), percent_decimals(std::min(row.a.trials, row.b.trials))};
}

std::string level_text(const Difference& row, const analysis::Estimate& side) {
  return figure_of(side, row.metric.is_yes_no()).text();
}

std::string interval_text(const Difference& row) {
  if (!row.interval || !row.a.trials) return {};
  const Scale scale = scale_of(row);
  return scale.change(row.interval->low) + " to " + scale.change(row.interval->high);
}

std::string measure_sentence(const Difference& row) {
  const Scale scale = scale_of(row);
  if (row.differs) {
    const double margin =
        row.a.trials && row.interval ? row.interval->longer_arm(row.difference) : 0;
    return fmt::format("{} is {}{} {} in b than in a: {} against {}.", row.metric.name,
                       scale.size(row.difference, margin).text(), scale.unit(),
                       row.difference > 0 ? "higher" : "lower", level_text(row, row.b),
                       level_text(row, row.a));
  }
  if (!row.a.trials)
    return fmt::format("{} is {} in both.", row.metric.name, level_text(row, row.a));
  if (!row.interval) return fmt::format("One trial cannot show a change in {}.", row.metric.name);
  return fmt::format("No change in {} can be told from the luck of the dice: it could be {}{}.",
                     row.metric.name, interval_text(row), scale.unit());
}

Page compare_page(const Differences& differences, std::size_t rows, bool is_given) {
  const Difference& first = differences.front();
  const bool sampled = first.a.trials.has_value();
  Listing table{{{"metric"}}};
  for (const char* side : {"a", "b"}) {
    table.columns.push_back({side, Align::right});
    if (sampled) table.columns.push_back({.gap = 1});
  }
  table.columns.insert(
      table.columns.end(),
      {{"b minus a", Align::right}, {sampled ? "could be" : "", Align::right}, {"differs"}});
  for (std::size_t i = 0; i < std::min(rows, differences.size()); ++i) {
    const Difference& row = differences[i];
    Listing::Row entries = {row.metric.name};
    for (const analysis::Estimate* side : {&row.a, &row.b}) {
      const Figure figure = figure_of(*side, row.metric.is_yes_no());
      entries.push_back(figure.value);
      if (sampled) entries.push_back(figure.margin);
    }
    const bool has_a_sign = row.differs || !sampled || row.difference == 0;
    entries.insert(entries.end(), {has_a_sign ? scale_of(row).change(row.difference) : "unclear",
                                   interval_text(row), row.differs ? "yes" : "no"});
    table.add(std::move(entries));
  }
  const std::string method =
      first.a.trials && first.b.trials
          ? fmt::format("{} {} of a and {} of b. The intervals hold jointly at 95%.",
                        is_given ? "Counted" : "Played", grouped_count(*first.a.trials, "trial"),
                        grouped(*first.b.trials))
          : "The odds are exact.";
  return {std::move(table), Gap{}, Paragraph{"A change in a chance is in points. " + method}};
}

/// Saved work may lack some of the kind's metrics.
std::size_t index_of_metric(const Differences& differences, const std::string& name) {
  const auto is_named = [&](const Difference& row) { return row.metric.name == name; };
  return std::find_if(differences.begin(), differences.end(), is_named) - differences.begin();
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

}  // namespace

std::string compare_sentence(const std::vector<Difference>& differences, std::size_t measure) {
  const Difference& chief = differences[measure];
  const auto others =
      std::count_if(differences.begin(), differences.end(),
                    [&](const Difference& row) { return row.differs && &row != &chief; });
  const std::string rest =
      others == 0 ? "No other metric differs."
                  : fmt::format("{} of the other {} metrics {}.", others, differences.size() - 1,
                                others == 1 ? "differs" : "differ");
  return measure_sentence(chief) + " " + rest;
}

std::string difference_text(const Difference& row) {
  if (!row.a.trials) return scale_of(row).change(row.difference);
  if (!row.interval) return "unclear";
  if (row.interval->longer_arm(row.difference) >= std::abs(row.difference))
    return interval_text(row);
  return scale_of(row).change(row.difference, *row.interval);
}

std::vector<Unlike> what_differs(const analysis::CompareQuestion& question) {
  const model::Kind& a = question.a.kind();
  const model::Kind& b = question.b.kind();
  std::vector<Unlike> all;
  if (a != b) {
    const auto rules = [](const model::Kind& kind) {
      return kind.is_built_in() ? "built in" : kind.name;
    };
    all.push_back({"Rules", rules(a), rules(a) == rules(b) ? "edited" : rules(b)});
  }
  for (std::size_t j = 0; j < b.parameters.size(); ++j) {
    const std::optional<std::size_t> i = formats::match_parameter(a, b.parameters[j].name);
    const std::string before = i ? value_words(question.a.values()[*i]) : "–";
    const std::string after = value_words(question.b.values()[j]);
    if (before != after) all.push_back({heading_of(b.parameters[j]), before, after});
  }
  return all;
}

CompareInquiry::CompareInquiry(const Request& request)
    : Inquiry(request.front),
      a_(read_side(request, 0, Field::set_a)),
      b_(read_side(request, 1, Field::set_b)),
      question_(read_comparison(request, a_, b_)),
      method_(read_method(request)),
      top_(read_top(request)) {
  fall_back_if_refused(request, a_.settings, question_.measure_of(0).expressions, method_);
  fall_back_if_refused(request, b_.settings, question_.measure_of(1).expressions, method_);
  if (a_.title == b_.title && a_.settings.kind() != b_.settings.kind()) {
    a_.title += " (" + request.scenarios[0].name + ")";
    b_.title += " (" + request.scenarios[1].name + ")";
  }
  analysis::require_answerable(question_, method_);
}

JobSpec CompareInquiry::job() const {
  JobSpec spec =
      analysis_spec("compare", a_, question_.measure, method_, question_.effort, {kCompareFile});
  spec.other_inputs.add(b_.settings);
  for (const model::Expression& own : question_.measure_of(1).expressions) {
    if (!own.body.empty()) spec.other_inputs.add(own.identity);
  }
  spec.add_kind(b_.settings.kind(), "b");
  const model::Kind& kind = b_.settings.kind();
  for (std::size_t i = 0; i < kind.parameters.size(); ++i) {
    spec.facts.emplace_back(kind.parameters[i].name + " in b",
                            model::to_text(b_.settings.values()[i]));
  }
  return spec;
}

Answer CompareInquiry::find_answer(analysis::Executor& executor) {
  found_ = analysis::compare(question_, executor);
  const Differences& differences = found_.differences;
  Answer answer{
      .sentence = compare_sentence(
          differences,
          index_of_metric(differences, question_.measure.describe(a_.settings.kind()).name)),
      .page = compare_page(differences, top_.value_or(differences.size()),
                           model::given_in(question_.measure.expressions) != nullptr),
      .tables = {{kCompareFile, compare_table(differences)}},
      .details = {{"a", a_.title}, {"b", b_.title}}};
  answer.page.insert(answer.page.begin(),
                     {Paragraph{"a: " + a_.title}, Paragraph{"b: " + b_.title}, Gap{}});
  say_what_is_given(answer, question_.measure);
  note_if_short(answer, found_.short_of_precision);
  return answer;
}

}  // namespace killdice::service
