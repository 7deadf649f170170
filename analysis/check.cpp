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

struct Plans {
  /// The plans and replies that the search could not rule out, and the one that it goes by.
  std::vector<Candidate> left{};
  std::size_t chosen = 0;
  std::vector<model::Change> changes{};
};

Plans choose_plans(const Claim& claim, const Effort& effort, Executor& executor) {
  if (!claim.expectation.is_about_best_play()) return {};
  const BalanceQuestion question = best_play_question(claim, effort);
  try {
    std::vector<Candidate> left = find_best_play(question, executor);
    const std::size_t chosen = best_play(left).cell;
    return {std::move(left), chosen, changes_of(balance_grid(question), chosen)};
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
  if (claims.empty()) return {};
  std::vector<Gauge> gauges;
  std::vector<Plans> plans;
  for (const Claim& claim : claims) {
    gauges.emplace_back(claim.settings->kind(), claim.expectation.measure);
    plans.push_back(choose_plans(claim, effort, executor));
  }

  // Bonferroni's bound needs no independence, so every claim has the dice of a plain run. No search
  // uses those.
  const double alpha = kAlpha / static_cast<double>(claims.size());
  const auto task = [&](std::size_t i) {
    model::Settings settings = claims[i].changed_settings();
    settings.apply(plans[i].changes);
    return gauges[i].task(std::move(settings), effort, 0, alpha);
  };
  std::vector<Checked> results;
  executor.play(
      {"expectations", claims.size(), task}, [&](std::size_t i, runner::CellResult result) {
        if (!result.outcome) reject(claims[i], result.skip_reason);
        const Estimate found = gauges[i].read(*result.outcome, alpha);
        const Interval bounds{claims[i].expectation.low, claims[i].expectation.high};
        std::optional<Interval> value = found.interval;
        if (value && plans[i].left.size() > 1)
          value = best_play_given(plans[i].left, plans[i].chosen, *value);
        const Verdict verdict = judge(value, bounds);
        results.push_back({found, verdict, gauges[i].falls_short(*result.outcome, effort, alpha),
                           plans[i].changes, verdict != judge(found.interval, bounds)});
      });
  return results;
}

}  // namespace killdice::analysis
