#include "analysis/check.hpp"

#include <fmt/core.h>

#include "model/errors.hpp"

namespace killdice::analysis {
namespace {

[[noreturn]] void reject(const Claim& claim, const model::Problem& reason) {
  throw model::InputError(
      reason.after(fmt::format("{}: expectation '{}': ", claim.scenario, claim.expectation.name)));
}

}  // namespace

model::Settings Claim::changed_settings() const {
  model::Settings changed = *settings;
  changed.apply(expectation.changes);
  return changed;
}

void require_answerable(const std::vector<Claim>& claims, const runner::Method& method) {
  for (const Claim& claim : claims) {
    try {
      runner::check_playable(method, claim.changed_settings().resolve(),
                             claim.expectation.measure.tests);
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

  // Bonferroni's bound needs no independence, so every claim has the dice of a plain run.
  const double alpha = kAlpha / static_cast<double>(claims.size());
  const auto task = [&](std::size_t i) {
    return gauges[i].task(claims[i].changed_settings(), effort, 0, alpha);
  };
  std::vector<Checked> results;
  executor.play({"expectations", claims.size(), task},
                [&](std::size_t i, runner::CellResult result) {
                  if (!result.outcome) reject(claims[i], result.skip_reason);
                  const Estimate found = gauges[i].read(*result.outcome, alpha);
                  const Interval bounds{claims[i].expectation.low, claims[i].expectation.high};
                  results.push_back({found, judge(found.interval, bounds),
                                     gauges[i].falls_short(*result.outcome, effort, alpha)});
                });
  return results;
}

}  // namespace killdice::analysis
