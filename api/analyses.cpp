#include "killdice/analyses.hpp"

#include <algorithm>

#include "analysis/axes.hpp"
#include "bridge.hpp"
#include "service/commands/balance/command.hpp"
#include "service/commands/balance/inquiry.hpp"
#include "service/commands/check/inquiry.hpp"
#include "service/commands/compare/inquiry.hpp"
#include "service/commands/coverage/inquiry.hpp"
#include "service/commands/sensitivity/command.hpp"
#include "service/commands/sensitivity/inquiry.hpp"

namespace killdice {
namespace {

using service::BalanceField;
using service::Field;
using service::SensitivityField;

Verdict published(analysis::Verdict verdict) {
  if (verdict == analysis::Verdict::unsure) return Verdict::unsure;
  return verdict == analysis::Verdict::inside ? Verdict::inside : Verdict::outside;
}

Estimate published(const analysis::Figure& figure) {
  return api::published(figure.value, figure.interval);
}

std::vector<GoalResult> published(const analysis::BalanceQuestion& question,
                                  const analysis::Finalist& finalist) {
  std::vector<GoalResult> all;
  for (const analysis::GoalResult& found : finalist.goals) {
    const analysis::Goal& goal = question.goals[all.size()];
    all.push_back({goal.name, goal.measure.describe(question.settings.kind()).name, goal.low,
                   goal.high, api::published(found.estimate), published(found.within)});
  }
  return all;
}

Influence published(const analysis::Grid& grid, const analysis::Influence& found,
                    const std::vector<analysis::Worth>& worths) {
  Influence influence{analysis::axis_name(grid, found.axis), published(found.first_order),
                      published(found.total), found.swing};
  influence.swing_low = found.swing_interval.low;
  influence.swing_high = found.swing_interval.high;
  for (std::size_t step = 0; step < found.effects.size(); ++step) {
    Effect& effect = influence.effects.emplace_back();
    effect.value = model::to_text(analysis::axis_value(grid, found.axis, step));
    if (const auto& mean = found.effects[step]) effect.mean = published(*mean);
  }
  for (const analysis::Worth& worth : worths) {
    if (worth.axis != found.axis || !worth.in_units) continue;
    influence.effects[worth.step].worth = published(*worth.in_units);
  }
  return influence;
}

}  // namespace

std::vector<Finalist> balance(const Job& job, const Target& target, const std::stop_token& stop) {
  return api::translating_errors([&] {
    api::Caller caller(job.options, stop);
    caller.call({{BalanceField::tune, "job.vary"},
                 {BalanceField::max_over, "target.max_over"},
                 {BalanceField::min_over, "target.min_over"},
                 {Field::target, target.goals.empty() ? "target.value" : "target.goals"},
                 {Field::tolerance, "target.tolerance"},
                 {Field::top, "target.top"}});
    caller.add(job.scenario);
    caller.add(BalanceField::tune, job.vary);
    caller.add(BalanceField::max_over, target.max_over);
    caller.add(BalanceField::min_over, target.min_over);
    caller.add(Field::only, job.only);
    caller.add(Field::target, target.goals);
    if (target.goals.empty() && !target.expectations) caller.add(Field::target, target.value);
    if (target.tolerance != analysis::kUsualTolerance)
      caller.add(Field::tolerance, target.tolerance);
    caller.add(Field::top, std::to_string(std::min(target.top, model::kMostCells)));
    service::BalanceInquiry inquiry(caller.request());
    const service::Answer answer = caller.ask(inquiry);
    const analysis::Balance& found = inquiry.found();
    caller.deliver(answer, found.refused);

    const analysis::Grid grid = analysis::balance_grid(inquiry.question());
    std::vector<Finalist> finalists;
    finalists.reserve(found.finalists.size());
    for (const analysis::Finalist& finalist : found.finalists) {
      finalists.push_back({api::varied_values(grid, finalist.cell),
                           api::published(finalist.estimate()), published(finalist.within),
                           finalist.miss, published(inquiry.question(), finalist)});
    }
    return finalists;
  });
}

Sensitivity sensitivity(const Job& job, std::string_view unit, const std::stop_token& stop) {
  return api::translating_errors([&] {
    api::Caller caller(job.options, stop);
    caller.call({{SensitivityField::unit, "unit"}});
    caller.add(job.scenario);
    caller.add(Field::vary, job.vary);
    caller.add(Field::only, job.only);
    if (!unit.empty()) caller.add(SensitivityField::unit, std::string(unit));
    service::SensitivityInquiry inquiry(caller.request());
    caller.deliver(caller.ask(inquiry));

    const analysis::Sensitivity& found = inquiry.found();
    const analysis::Grid grid = analysis::sensitivity_grid(inquiry.question());
    Sensitivity answer;
    for (const analysis::Influence& influence : found.influences) {
      answer.influences.push_back(published(grid, influence, found.worth));
    }
    if (found.unit) answer.unit = analysis::axis_name(grid, *found.unit);
    if (found.fit) answer.fit_error = found.fit->error;
    return answer;
  });
}

std::vector<Difference> compare(const Scenario& a, const Scenario& b, const Options& options,
                                const std::stop_token& stop) {
  return api::translating_errors([&] {
    api::Caller caller(options, stop);
    caller.add(a);
    caller.add(b);
    service::CompareInquiry inquiry(caller.request());
    caller.deliver(caller.ask(inquiry));

    const analysis::Comparison& found = inquiry.found();

    std::vector<Difference> differences;
    differences.reserve(found.differences.size());
    for (const analysis::Difference& row : found.differences) {
      differences.push_back({row.metric.name, row.a.mean, row.b.mean,
                             api::published(row.difference, row.interval), row.differs});
    }
    return differences;
  });
}

std::vector<Expectation> check(const std::vector<Scenario>& scenarios, const Options& options,
                               const std::stop_token& stop) {
  return api::translating_errors([&] {
    api::Caller caller(options, stop);
    for (const Scenario& scenario : scenarios) caller.add(scenario);
    service::CheckInquiry inquiry(caller.request());
    caller.deliver(caller.ask(inquiry));

    std::vector<Expectation> expectations;
    for (const auto& [claim, checked] : inquiry.rows()) {
      const model::Expectation& expected = claim.expectation;
      expectations.push_back({claim.scenario, expected.name, claim.metric().name, expected.low,
                              expected.high, api::published(checked.estimate),
                              published(checked.verdict)});
      for (const model::Change& choice : checked.choices) {
        expectations.back().plan.push_back({claim.settings->kind().parameter(choice.parameter).name,
                                            model::to_text(choice.value)});
      }
    }
    return expectations;
  });
}

std::vector<Covered> coverage(const Scenario& scenario, const Options& options,
                              const std::stop_token& stop) {
  return api::translating_errors([&] {
    api::Caller caller(options, stop);
    caller.add(scenario);
    service::CoverageInquiry inquiry(caller.request());
    caller.deliver(caller.ask(inquiry));

    std::vector<Covered> all;
    for (const service::Covered& row : inquiry.found())
      all.push_back(
          {row.file, row.line, row.text, row.battles, row.per_battle, row.what, row.is_notable});
    return all;
  });
}

}  // namespace killdice
