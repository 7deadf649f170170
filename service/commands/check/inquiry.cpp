#include "service/commands/check/inquiry.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <set>

#include "model/wording.hpp"
#include "service/commands/check/command.hpp"
#include "service/reading/choose_engine.hpp"
#include "service/reading/read_fields.hpp"
#include "service/reading/read_metrics.hpp"
#include "service/wording/findings.hpp"
#include "service/wording/numbers.hpp"
#include "service/wording/scale.hpp"
#include "service/wording/terms.hpp"

namespace killdice::service {
namespace {

using analysis::Claim;
using analysis::Verdict;
using Claims = std::vector<CheckedClaim>;

/// In the order of `Verdict`.
constexpr std::array<const char*, 3> kVerdicts = {"pass", "fail", "unsure"};
/// The expectations whose particulars a job lists, to say how it differs from another.
constexpr std::size_t kMostListedClaims = 200;

/// An expectation's own `set` wins, which would otherwise pass for a verdict on the user's change.
void note_changes_not_checked(const Request& request, const ChangedScenario& scenario,
                              const model::Expectation& expected) {
  for (const model::Change& change : scenario.changes) {
    const auto overrides = [&](const model::Change& own) {
      return own.parameter == change.parameter && own.value != change.value;
    };
    if (std::none_of(expected.changes.begin(), expected.changes.end(), overrides)) continue;
    request.front.note(fmt::format(
        "'{}' sets {} itself, so its {} is not used there", expected.name,
        scenario.settings.kind().parameter(change.parameter).name, request.name_of(Field::set)));
  }
}

void add_claim(model::Digest& digest, const std::string& scenario, const Claim& claim) {
  digest.add(scenario).add(claim.expectation.name).add(claim.changed_settings());
  digest.add(claim.metric().name)
      .add_decimal(claim.expectation.low)
      .add_decimal(claim.expectation.high);
  add_particulars(digest, claim.settings->kind(), claim.expectation);
}

void add_facts(JobSpec& spec, std::size_t number, const std::string& scenario, const Claim& claim) {
  const model::Expectation& expected = claim.expectation;
  const auto add = [&](const std::string& what, const std::string& value) {
    spec.facts.emplace_back(fmt::format("{} of expectation {}", what, number), value);
  };
  add("scenario", scenario);
  add("name", expected.name);
  add("metric", claim.metric().name);
  add("lower bound", model::to_text(expected.low));
  add("upper bound", model::to_text(expected.high));
  add("set",
      expected.changes.empty() ? "none" : changes_text(claim.settings->kind(), expected.changes));
  if (const auto* given = model::given_in(expected.measure.expressions)) add("given", given->text);
}

formats::Table check_table(const Claims& rows) {
  formats::Table table{{"scenario", "name", "metric", "estimate", "ci_low", "ci_high", "low",
                        "high", "verdict", "trials", "given", "plan"}};
  for (const CheckedClaim& row : rows) {
    const model::Expectation& expected = row.claim.expectation;
    formats::Record record = {row.claim.scenario, expected.name, row.claim.metric().name,
                              row.checked.estimate.mean};
    add_interval(record, row.checked.estimate.interval);
    record.insert(record.end(), {expected.low, expected.high, row.verdict(),
                                 formats::field_of(row.checked.estimate.trials)});
    const model::Expression* given = model::given_in(expected.measure.expressions);
    record.push_back(given != nullptr ? formats::Field(given->text) : formats::Field());
    record.push_back(row.plan().empty() ? formats::Field() : formats::Field(row.plan()));
    table.records.push_back(std::move(record));
  }
  return table;
}

/// An interval from trials always has some width, so it never fits between equal bounds, nor inside
/// a bound that the metric never left.
bool trials_cannot_settle(const CheckedClaim& row) {
  const model::Expectation& expected = row.claim.expectation;
  const analysis::Estimate& found = row.checked.estimate;
  if (row.checked.verdict != Verdict::unsure || !found.exists()) return false;
  if (expected.low == expected.high) return true;
  return !row.claim.metric().is_yes_no() && found.sd == 0.0 &&
         (found.mean == expected.low || found.mean == expected.high);
}

std::string how_to_settle(const FrontEnd& front, const Claim& claim) {
  try {
    runner::check_playable({.engine = runner::Engine::exact}, claim.first_that_fits().resolve(),
                           claim.expectation.measure.expressions);
    return front.advice_on({model::Advice::Action::use_engine, "exact"}) + ", or widen the bounds";
  } catch (const model::Refusal&) {
    return "widen the bounds, as the exact engine cannot solve this scenario";
  }
}

std::string check_sentence(const FrontEnd& front, const Claims& rows) {
  const auto is_failed = [](const CheckedClaim& row) {
    return row.checked.verdict == Verdict::outside;
  };
  const auto is_near = [](const CheckedClaim& row) {
    return row.checked.verdict == Verdict::unsure && row.checked.estimate.exists() &&
           !trials_cannot_settle(row) && !row.checked.has_rival_plans;
  };
  const auto has_rivals = [](const CheckedClaim& row) { return row.checked.has_rival_plans; };
  const auto is_unfit = [](const CheckedClaim& row) { return !row.checked.estimate.exists(); };
  std::vector<std::string> troubles;
  const CheckedClaim* worst = nullptr;
  const auto add_trouble = [&](const auto& has_it, const char* one, const char* several) {
    const auto count = std::count_if(rows.begin(), rows.end(), has_it);
    if (count == 0) return;
    troubles.push_back(fmt::format("{} {}", count, count == 1 ? one : several));
    if (worst == nullptr) worst = &*std::find_if(rows.begin(), rows.end(), has_it);
  };
  add_trouble(is_failed, "fails", "fail");
  add_trouble(is_unfit, "is given a test that no trial fits",
              "are given a test that no trial fits");
  add_trouble(is_near, "is too near a bound to call without more trials",
              "are too near a bound to call without more trials");
  add_trouble(has_rivals, "needs more trials to tell which plan is best",
              "need more trials to tell which plan is best");
  add_trouble(trials_cannot_settle, "leaves no room for the luck of the dice",
              "leave no room for the luck of the dice");
  if (worst == nullptr) {
    return rows.size() == 1 ? "The expectation holds."
                            : fmt::format("All {} expectations hold.", rows.size());
  }
  std::string text =
      fmt::format("Of {}, {}. In '{}', {}.", grouped_count(rows.size(), "expectation"),
                  model::list_of(troubles, "and"), worst->claim.expectation.name, worst->finding());
  const auto unsettled = std::find_if(rows.begin(), rows.end(), trials_cannot_settle);
  if (unsettled == rows.end()) return text;
  return fmt::format("{} No number of trials can confirm '{}'; {}.", text,
                     unsettled->claim.expectation.name, how_to_settle(front, unsettled->claim));
}

}  // namespace

std::string CheckedClaim::verdict() const {
  return kVerdicts[static_cast<std::size_t>(checked.verdict)];
}

void add_particulars(model::Digest& digest, const model::Kind& kind,
                     const model::Expectation& expected) {
  for (const model::Expression& own : expected.measure.expressions) {
    if (own.identity != own.name) digest.add(own.identity);
  }
  if (!expected.is_about_best_play()) return;
  for (const auto* axes : {&expected.max_over, &expected.min_over}) {
    digest.add(axes->size());
    for (const model::Axis& axis : *axes) digest.add(kind, axis);
  }
}

std::string CheckedClaim::finding() const {
  const model::Metric metric = claim.metric();
  return fmt::format("{} is {}{}, and should be {}", metric.name,
                     figure_of(checked.estimate, metric.is_yes_no()).text(),
                     plan().empty() ? "" : " when played with " + plan(),
                     bounds_text(metric, claim.expectation.low, claim.expectation.high));
}

std::string CheckedClaim::plan() const {
  return changes_text(claim.settings->kind(), checked.choices);
}

CheckInquiry::CheckInquiry(const Request& request) : Inquiry(request.front) {
  if (request.scenarios.empty())
    throw model::InputError("there is nothing to check; give a scenario");
  if (request.has(Field::metric)) {
    throw model::InputError(fmt::format("each expectation names its own metric; leave {} out",
                                        request.name_of(Field::metric)));
  }
  std::vector<std::string> bare;
  for (std::size_t i = 0; i < request.scenarios.size(); ++i) {
    const ChangedScenario scenario = read_scenario(request, i);
    if (scenario.expectations.empty()) {
      bare.push_back(request.scenarios[i].name);
    } else {
      add_scenario(request, i, scenario);
    }
  }
  if (claims_.empty()) {
    throw model::InputError(
        fmt::format("{} {} nothing to check; add an [[expect]] entry with a name, a metric and "
                    "between = [low, high]",
                    model::list_of(bare, "and"), bare.size() == 1 ? "has" : "have") +
        (formats::is_rules_name(bare.front())
             ? fmt::format(", in a scenario file that says rules = \"{}\"", bare.front())
             : ""));
  }
  for (const std::string& name : bare)
    front().note(name + " has no [[expect]] entry, so nothing in it is checked");
  effort_ = read_effort(request,
                        std::all_of(claims_.begin(), claims_.end(),
                                    [](const Claim& claim) { return claim.metric().is_yes_no(); }));
  method_ = read_method(request);
  for (const Claim& claim : claims_) {
    fall_back_if_refused(request, claim.first_that_fits(), claim.expectation.measure.expressions,
                         method_);
  }
  analysis::require_answerable(claims_, method_);
}

void CheckInquiry::add_scenario(const Request& request, std::size_t index,
                                const ChangedScenario& scenario) {
  const ScenarioInput& input = request.scenarios[index];
  const auto settings = std::make_shared<const model::Settings>(scenario.settings);
  if (scenarios_++ == 0) first_ = scenario;
  for (const model::Expectation& expectation : read_expectations(request, scenario)) {
    claims_.push_back({input.name, settings, expectation});
    usual_names_.push_back(input.usual_name.empty() ? input.name : input.usual_name);
    note_changes_not_checked(request, scenario, expectation);
  }
}

JobSpec CheckInquiry::job() const {
  const Claim& first = claims_.front();
  JobSpec spec = analysis_spec("check", first_.value(), first.expectation.measure, method_, effort_,
                               {kCheckFile}, {kVerdictsFigure}, /*given_holds_throughout=*/false);
  if (scenarios_ > 1) {
    spec.title = model::count_of(scenarios_, "scenario");
    spec.description.clear();
    spec.figures = {kVerdictsFigure};
  }
  spec.facts.emplace_back("number of expectations", std::to_string(claims_.size()));
  model::Digest as_typed;
  std::set<std::string> metrics;
  for (std::size_t i = 0; i < claims_.size(); ++i) {
    const Claim& claim = claims_[i];
    if (metrics.insert(claim.metric().name).second) spec.other_metrics.push_back(claim.metric());
    add_claim(spec.other_inputs, usual_names_[i], claim);
    spec.add_kind(claim.settings->kind(), claim.scenario);
    add_claim(as_typed, claim.scenario, claim);
    if (i < kMostListedClaims) add_facts(spec, i + 1, usual_names_[i], claim);
  }
  spec.inputs_as_typed = as_typed;
  return spec;
}

Claims CheckInquiry::rows() const {
  Claims all;
  all.reserve(found_.size());
  for (std::size_t i = 0; i < found_.size(); ++i) all.push_back({claims_[i], found_[i]});
  return all;
}

Answer CheckInquiry::find_answer(analysis::Executor& executor) {
  found_ = analysis::check(claims_, effort_, executor);
  const Claims all = rows();
  std::string chances;
  for (const Claim& claim : claims_) chances += claim.metric().is_yes_no() ? '1' : '0';
  Answer answer{.sentence = check_sentence(front(), all),
                .tables = {{kCheckFile, check_table(all)}},
                .details = {{"chances", chances}},
                .met = std::all_of(all.begin(), all.end(),
                                   [](const CheckedClaim& row) { return row.passed(); })};
  note_if_short(answer, std::any_of(found_.begin(), found_.end(), [](const analysis::Checked& one) {
                  return one.short_of_precision;
                }));
  return answer;
}

}  // namespace killdice::service
