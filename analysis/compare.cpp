#include "analysis/compare.hpp"

#include <fmt/core.h>

#include <array>
#include <cmath>
#include <numbers>

#include "analysis/verdict.hpp"
#include "model/errors.hpp"

namespace killdice::analysis {
namespace {

constexpr std::array<const char*, 2> kSides = {"a", "b"};

[[noreturn]] void reject(std::size_t side, const model::Problem& reason) {
  throw model::InputError(reason.after(fmt::format("scenario {}: ", kSides[side])));
}

/// Newcombe's interval for a difference, from the two sides' own. It stays honest near 0% and 100%.
Difference subtract(const model::Metric& metric, const Estimate& a, const Estimate& b) {
  Difference result{metric, a, b, b.mean - a.mean};
  const bool exact = !a.trials;
  if (exact && std::abs(result.difference) <= kRounding) result.difference = 0;
  if (!a.interval || !b.interval) return result;
  const Interval interval{
      result.difference - std::hypot(b.mean - b.interval->low, a.interval->high - a.mean),
      result.difference + std::hypot(b.interval->high - b.mean, a.mean - a.interval->low)};
  result.interval = interval;
  result.differs = interval.low > 0 || interval.high < 0;
  return result;
}

}  // namespace

void require_answerable(const CompareQuestion& question, const runner::Method& method) {
  if (question.a.kind() != question.b.kind()) {
    throw model::InputError(fmt::format(
        "scenario a is of kind {} and scenario b of kind {}; compare two scenarios of one kind",
        question.a.kind().name, question.b.kind().name));
  }
  for (std::size_t side = 0; side < kSides.size(); ++side) {
    try {
      runner::check_playable(method, (side == 0 ? question.a : question.b).resolve(),
                             question.measure.tests);
    } catch (const model::InputError& error) {
      reject(side, error.problem());
    }
  }
}

Comparison compare(const CompareQuestion& question, Executor& executor) {
  require_answerable(question, executor.method());
  const std::vector<model::Metric> metrics = question.a.kind().metrics_with(question.measure.tests);
  const double alpha = kAlpha / static_cast<double>(metrics.size());
  const Gauge gauge(question.a.kind(), question.measure);
  Effort each_side = question.effort;
  if (each_side.precision) *each_side.precision /= std::numbers::sqrt2;

  const auto task = [&](std::size_t side) {
    return gauge.task(side == 0 ? question.a : question.b, each_side, side, alpha);
  };
  Comparison comparison;
  std::vector<model::Outcome> outcomes;
  executor.play(
      {"scenarios", kSides.size(), task}, [&](std::size_t side, runner::CellResult result) {
        if (!result.outcome) reject(side, result.skip_reason);
        comparison.short_of_precision |= gauge.falls_short(*result.outcome, each_side, alpha);
        outcomes.push_back(std::move(*result.outcome));
      });

  for (std::size_t i = 0; i < metrics.size(); ++i) {
    if (!model::was_counted(outcomes[0], i) || !model::was_counted(outcomes[1], i)) continue;
    comparison.differences.push_back(subtract(metrics[i],
                                              estimate(outcomes[0], i, metrics[i], alpha),
                                              estimate(outcomes[1], i, metrics[i], alpha)));
  }
  return comparison;
}

}  // namespace killdice::analysis
