#include "analysis/effort.hpp"

#include <algorithm>
#include <utility>

namespace killdice::analysis {

std::uint64_t shared_trials(double total, std::size_t cells, std::uint64_t fewest,
                            runner::Engine engine) {
  constexpr double kReferencePart = 0.1;
  constexpr std::uint64_t kRound = 1000;
  const double each = total * (engine == runner::Engine::reference ? kReferencePart : 1) /
                      static_cast<double>(cells);
  return std::clamp(static_cast<std::uint64_t>(each) / kRound * kRound, fewest, kUsualTrials);
}

Gauge::Gauge(const model::Kind& kind, model::Measure measure)
    : measure_(std::move(measure)), metric_(measure_.describe(kind)) {}

runner::Task Gauge::task(model::Settings settings, const Effort& effort, std::uint32_t stage,
                         double alpha) const {
  runner::Task made{.settings = std::move(settings),
                    .expressions = measure_.expressions,
                    .trials = effort.trials.value_or(kUsualTrials),
                    .stage = stage};
  if (effort.precision) govern(made, {precision(effort, alpha)});
  return made;
}

Estimate Gauge::read(const model::Outcome& outcome, double alpha) const {
  return estimate(outcome, index(), metric_, alpha);
}

bool Gauge::falls_short(const model::Outcome& outcome, const Effort& effort, double alpha) const {
  return effort.precision && !precision(effort, alpha).reached(outcome);
}

Precision Gauge::precision(const Effort& effort, double alpha) const {
  return {index(), metric_, effort.precision.value_or(0), effort.trials.value_or(kDefaultTrialCap),
          alpha};
}

}  // namespace killdice::analysis
