#include "analysis/compare.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

#include "analysis/verdict.hpp"
#include "model/errors.hpp"

namespace killdice::analysis {
namespace {

constexpr std::array<const char*, 2> kSides = {"a", "b"};

/// The share of the error for each of so many metrics. A lone one does not get it all: a scenario
/// would then differ from itself on a full seed in twenty, and in many a run of seeds on more.
double alpha_among(std::size_t metrics) {
  constexpr double kFewestShares = 1.5;
  return kAlpha / std::max(kFewestShares, static_cast<double>(metrics));
}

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

/// Whether a metric had more than one value, in the two outcomes together.
bool ever_varied(const model::Outcome& a, std::size_t in_a, const model::Outcome& b,
                 std::size_t in_b) {
  const auto ends = [](const model::Outcome& outcome, std::size_t metric) {
    return model::with_histograms(outcome, [&](const auto& all) {
      return std::pair(all[metric].lowest(), all[metric].highest());
    });
  };
  const auto [lowest, highest] = ends(a, in_a);
  return lowest != highest || ends(b, in_b) != std::pair(lowest, highest);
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
  const double alpha = alpha_among(shared.size());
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
    const model::Expression* given = model::given_in(question.measure_of(side).expressions);
    if (given != nullptr && !gauges[side].read(*result.outcome).exists()) {
      reject(side, {fmt::format("no trial fits '{}', so there is nothing to compare; give a test "
                                "that more trials fit",
                                given->text)});
    }
    comparison.short_of_precision |= gauges[side].falls_short(*result.outcome, each_side, alpha);
    if (const auto* tally = std::get_if<model::Tally>(&*result.outcome))
      comparison.logs[side] = tally->log;
    outcomes.push_back(std::move(*result.outcome));
  });

  // Tarone's (1990) form of Bonferroni's bound: a metric that never varied can raise no false
  // alarm, and so takes no share from those that can.
  const auto varied = [&](const auto& both) {
    return ever_varied(outcomes[0], both.first, outcomes[1], both.second);
  };
  const auto alarms = static_cast<std::size_t>(std::count_if(shared.begin(), shared.end(), varied));
  for (const auto& both : shared) {
    const auto [a, b] = both;
    const double own_alpha = varied(both) ? alpha_among(alarms) : alpha;
    // What is a yes or a no on one side only is shown as a count.
    const model::Metric& shown = in_a[a].is_yes_no() && !in_b[b].is_yes_no() ? in_b[b] : in_a[a];
    comparison.differences.push_back(subtract(shown, estimate(outcomes[0], a, in_a[a], own_alpha),
                                              estimate(outcomes[1], b, in_b[b], own_alpha)));
  }
  return comparison;
}

}  // namespace killdice::analysis
