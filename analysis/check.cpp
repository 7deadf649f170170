#include "analysis/check.hpp"

#include <fmt/core.h>

#include "analysis/axes.hpp"
#include "analysis/balance.hpp"
#include "model/errors.hpp"

namespace killdice::analysis {
namespace {

[[noreturn]] void reject(const Claim& claim, const model::Problem& reason) {
  throw model::InputError(
      reason.after(fmt::format("{}: expectation '{}': ", claim.scenario, claim.expectation.name)));
}

/// A search for the claim's plan and reply.
BalanceQuestion best_play_question(const Claim& claim, const Effort& effort) {
  const model::Expectation& expected = claim.expectation;
  return {.settings = claim.changed_settings(),
          .tune = {},
          .goals = {Goal::near(expected.measure, 0)},
          .top = 1,
          .max_over = expected.max_over,
          .min_over = expected.min_over,
          .effort = effort.precision ? effort : Effort{effort.trials.value_or(kUsualTrials)}};
}

std::vector<model::Change> choose_plans(const Claim& claim, const Effort& effort,
                                        Executor& executor) {
  if (!claim.expectation.is_about_best_play()) return {};
  const BalanceQuestion question = best_play_question(claim, effort);
  try {
    return changes_of(balance_grid(question), find_best_play(question, executor));
  } catch (const model::InputError& error) {
    reject(claim, error.problem());
  }
}

}  // namespace

model::Settings Claim::changed_settings() const {
  model::Settings changed = *settings;
  changed.apply(expectation.changes);
  return changed;
}

model::Settings Claim::first_that_fits() const {
  const Grid plans(changed_settings(), joined({&expectation.max_over, &expectation.min_over}));
  for (std::size_t cell = 0; cell < plans.size() && plans.size() > 1; ++cell) {
    if (!conflict_in(plans.settings(cell))) return plans.settings(cell);
  }
  return plans.settings(0);
}

void require_answerable(const std::vector<Claim>& claims, const runner::Method& method) {
  for (const Claim& claim : claims) {
    try {
      runner::check_playable(method, claim.first_that_fits().resolve(),
                             claim.expectation.measure.expressions);
    } catch (const model::InputError& error) {
      reject(claim, error.problem());
    }
  }
}

std::vector<Checked> check(const std::vector<Claim>& claims, const Effort& effort,
                           Executor& executor) {
  require_answerable(claims, executor.method());
  std::vector<Gauge> gauges;
  gauges.reserve(claims.size());
  for (const Claim& claim : claims) {
    gauges.emplace_back(claim.settings->kind(), claim.expectation.measure);
  }
  if (claims.empty()) return {};
  std::vector<std::vector<model::Change>> choices;
  choices.reserve(claims.size());
  for (const Claim& claim : claims) choices.push_back(choose_plans(claim, effort, executor));

  // Bonferroni's bound needs no independence, so every claim has the dice of a plain run. No search
  // uses those.
  const double alpha = kAlpha / static_cast<double>(claims.size());
  const auto task = [&](std::size_t i) {
    model::Settings settings = claims[i].changed_settings();
    settings.apply(choices[i]);
    return gauges[i].task(std::move(settings), effort, 0, alpha);
  };
  std::vector<Checked> results;
  executor.play(
      {"expectations", claims.size(), task}, [&](std::size_t i, runner::CellResult result) {
        if (!result.outcome) reject(claims[i], result.skip_reason);
        const Estimate found = gauges[i].read(*result.outcome, alpha);
        const Interval bounds{claims[i].expectation.low, claims[i].expectation.high};
        results.push_back({found, judge(found.interval, bounds),
                           gauges[i].falls_short(*result.outcome, effort, alpha), choices[i]});
      });
  return results;
}

}  // namespace killdice::analysis
