#include <algorithm>

#include "analysis/axes.hpp"
#include "analysis/balance.hpp"
#include "analysis/check.hpp"
#include "analysis/compare.hpp"
#include "analysis/sensitivity.hpp"
#include "bridge.hpp"
#include "formats/values.hpp"

namespace killdice {
namespace {

using model::InputError;

Verdict published(analysis::Verdict verdict) {
  if (verdict == analysis::Verdict::unsure) return Verdict::unsure;
  return verdict == analysis::Verdict::inside ? Verdict::inside : Verdict::outside;
}

Estimate published(const analysis::Figure& figure) {
  return api::published(figure.value, figure.interval);
}

std::size_t axis_of(const analysis::SensitivityQuestion& question, std::string_view name) {
  const std::size_t parameter = formats::parse_parameter(question.settings.kind(), name);
  for (std::size_t axis = 0; axis < question.vary.size(); ++axis) {
    const std::vector<std::size_t>& moved = question.vary[axis].parameters;
    if (std::count(moved.begin(), moved.end(), parameter) > 0) return axis;
  }
  throw InputError("the unit " + std::string(name) + " is not varied; name a number that is");
}

Influence published(const analysis::Grid& grid, const analysis::Influence& found,
                    const std::vector<analysis::Worth>& worths) {
  Influence influence{analysis::axis_name(grid, found.axis), published(found.first_order),
                      published(found.total), found.swing};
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

std::vector<analysis::Claim> claims_of(const std::vector<Scenario>& scenarios) {
  if (scenarios.empty()) throw InputError("there is nothing to check; give a scenario");
  std::vector<analysis::Claim> claims;
  for (const Scenario& scenario : scenarios) {
    const api::ScenarioState& state = api::Access::state(scenario);
    if (state.file.expectations.empty()) {
      throw InputError(state.name + " has nothing to check; add an [[expect]] entry");
    }
    for (const model::Expectation& expectation : state.file.expectations) {
      claims.push_back({state.name, state.file.settings, expectation});
    }
  }
  return claims;
}

}  // namespace

std::vector<Finalist> balance(const Job& job, const Target& target, const std::stop_token& stop) {
  return api::translating_errors([&] {
    const model::Settings& settings = api::settings_of(job.scenario);
    const model::Kind& kind = settings.kind();
    const analysis::BalanceQuestion question{.settings = settings,
                                             .tune = api::axes_of(job.vary, kind),
                                             .measure = api::measure_of(job.options, kind),
                                             .target = target.value,
                                             .tolerance = target.tolerance,
                                             .top = target.top,
                                             .max_over = api::axes_of(target.max_over, kind),
                                             .min_over = api::axes_of(target.min_over, kind),
                                             .effort = api::effort_of(job.options)};
    analysis::EngineExecutor executor(api::method_of(job.options), stop);
    const analysis::Balance found = analysis::balance(question, executor);

    const analysis::Grid grid = analysis::balance_grid(question);
    std::vector<Finalist> finalists;
    finalists.reserve(found.finalists.size());
    for (const analysis::Finalist& finalist : found.finalists) {
      finalists.push_back({api::varied_values(grid, finalist.cell),
                           api::published(finalist.estimate), published(finalist.within)});
    }
    return finalists;
  });
}

Sensitivity sensitivity(const Job& job, std::string_view unit, const std::stop_token& stop) {
  return api::translating_errors([&] {
    const model::Settings& settings = api::settings_of(job.scenario);
    analysis::SensitivityQuestion question{.settings = settings,
                                           .vary = job.vary.empty()
                                                       ? analysis::plausible_readings(settings)
                                                       : api::axes_of(job.vary, settings.kind()),
                                           .measure = api::measure_of(job.options, settings.kind()),
                                           .effort = api::effort_of(job.options)};
    if (!unit.empty()) question.unit = axis_of(question, unit);
    analysis::EngineExecutor executor(api::method_of(job.options), stop);
    const analysis::Sensitivity found = analysis::sensitivity(question, executor);

    const analysis::Grid grid = analysis::sensitivity_grid(question);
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
    const model::Settings& first = api::settings_of(a);
    analysis::EngineExecutor executor(api::method_of(options), stop);
    const analysis::Comparison found =
        analysis::compare({first, api::settings_of(b), api::measure_of(options, first.kind()),
                           api::effort_of(options)},
                          executor);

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
    if (!options.metric.empty()) {
      throw InputError("each expectation names its own metric; leave options.metric empty");
    }
    const std::vector<analysis::Claim> claims = claims_of(scenarios);
    analysis::EngineExecutor executor(api::method_of(options), stop);
    const auto found = analysis::check(claims, api::effort_of(options), executor);

    std::vector<Expectation> expectations;
    expectations.reserve(claims.size());
    for (std::size_t i = 0; i < claims.size(); ++i) {
      const model::Expectation& expected = claims[i].expectation;
      expectations.push_back({claims[i].scenario, expected.name, claims[i].metric().name,
                              expected.low, expected.high, api::published(found[i].estimate),
                              published(found[i].verdict)});
    }
    return expectations;
  });
}

}  // namespace killdice
