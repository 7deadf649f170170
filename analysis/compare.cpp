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

Difference subtract(const model::Metric& metric, const Estimate& a, const Estimate& b) {
  Difference result{metric, a, b, b.mean - a.mean, difference_interval(a, b)};
  const bool exact = !a.trials;
  if (exact && std::abs(result.difference) <= kRounding) return {metric, a, b, 0, Interval{}};
  result.differs = result.interval && (result.interval->low > 0 || result.interval->high < 0);
  return result;
}

}  // namespace

void require_comparable(const CompareQuestion& question) {
  if (question.a.kind() != question.b.kind() && question.a.kind().is_built_in() &&
      question.b.kind().is_built_in()) {
    throw model::InputError(fmt::format(
        "scenario a is of kind {} and scenario b of kind {}; compare two scenarios of one kind",
        question.a.kind().name, question.b.kind().name));
  }
}

void require_answerable(const CompareQuestion& question, const runner::Method& method) {
  require_comparable(question);
  for (std::size_t side = 0; side < kSides.size(); ++side) {
    try {
      runner::check_playable(method, (side == 0 ? question.a : question.b).resolve(),
                             question.measure_of(side).expressions);
    } catch (const model::InputError& error) {
      reject(side, error.problem());
    }
  }
}

Comparison compare(const CompareQuestion& question, Executor& executor) {
  require_answerable(question, executor.method());
  const std::vector<model::Metric> in_a =
      question.a.kind().metrics_with(question.measure_of(0).expressions);
  const std::vector<model::Metric> in_b =
      question.b.kind().metrics_with(question.measure_of(1).expressions);
  std::vector<std::pair<std::size_t, std::size_t>> shared;
  for (std::size_t a = 0; a < in_a.size(); ++a) {
    for (std::size_t b = 0; b < in_b.size(); ++b) {
      if (in_a[a].name == in_b[b].name) shared.emplace_back(a, b);
    }
  }
  const double alpha = kAlpha / static_cast<double>(shared.size());
  const std::array gauges = {Gauge(question.a.kind(), question.measure_of(0)),
                             Gauge(question.b.kind(), question.measure_of(1))};
  Effort each_side = question.effort;
  if (each_side.precision) *each_side.precision /= std::numbers::sqrt2;

  const auto task = [&](std::size_t side) {
    return gauges[side].task(side == 0 ? question.a : question.b, each_side, side, alpha);
  };
  Comparison comparison;
  std::vector<model::Outcome> outcomes;
  executor.play({"scenarios", kSides.size(), task}, [&](std::size_t side,
                                                        runner::CellResult result) {
    if (!result.outcome) reject(side, result.skip_reason);
    comparison.short_of_precision |= gauges[side].falls_short(*result.outcome, each_side, alpha);
    outcomes.push_back(std::move(*result.outcome));
  });

  for (const auto& [a, b] : shared) {
    if (!model::was_counted(outcomes[0], a) || !model::was_counted(outcomes[1], b)) continue;
    // What is a yes or a no on one side only is shown as a count.
    const model::Metric& shown = in_a[a].is_yes_no() && !in_b[b].is_yes_no() ? in_b[b] : in_a[a];
    comparison.differences.push_back(subtract(shown, estimate(outcomes[0], a, in_a[a], alpha),
                                              estimate(outcomes[1], b, in_b[b], alpha)));
  }
  return comparison;
}

}  // namespace killdice::analysis
