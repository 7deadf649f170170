#include "analysis/check.hpp"

#include <fmt/core.h>

#include "rules/errors.hpp"

namespace killdice::analysis {
namespace {

[[noreturn]] void reject(const Claim& claim, const std::string& reason) {
  throw rules::InputError(
      fmt::format("{}: expectation '{}': {}", claim.scenario, claim.expectation.name, reason));
}

}  // namespace

rules::Settings Claim::changed_settings() const {
  rules::Settings changed = settings;
  changed.apply(expectation.changes);
  return changed;
}

void require_answerable(const std::vector<Claim>& claims, const runner::Method& method) {
  for (const Claim& claim : claims) {
    try {
      runner::check_playable(method, claim.changed_settings().resolve(),
                             claim.expectation.measure.tests);
    } catch (const rules::InputError& error) {
      reject(claim, error.what());
    }
  }
}

std::vector<Checked> check(const std::vector<Claim>& claims, const Effort& effort, Player& player) {
  require_answerable(claims, player.method());
  std::vector<Gauge> gauges;
  gauges.reserve(claims.size());
  for (const Claim& claim : claims) {
    gauges.emplace_back(claim.settings.kind(), claim.expectation.measure);
  }
  if (claims.empty()) return {};

  // Bonferroni's bound needs no independence, so every claim has the dice of a plain run.
  const double alpha = kAlpha / static_cast<double>(claims.size());
  const auto task = [&](std::size_t i) {
    return gauges[i].task(claims[i].changed_settings(), effort, 0, alpha);
  };
  std::vector<Checked> results;
  player.play({"expectations", claims.size(), task}, [&](std::size_t i, runner::CellResult result) {
    if (!result.outcome) reject(claims[i], result.skip_reason);
    const Estimate found = gauges[i].read(*result.outcome, alpha);
    const Interval bounds{claims[i].expectation.low, claims[i].expectation.high};
    results.push_back({found, judge(found.interval, bounds),
                       gauges[i].falls_short(*result.outcome, effort, alpha)});
  });
  return results;
}

}  // namespace killdice::analysis
