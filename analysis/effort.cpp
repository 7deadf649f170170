#include "analysis/effort.hpp"

#include <utility>

namespace killdice::analysis {

Gauge::Gauge(const model::Kind& kind, model::Measure measure)
    : measure_(std::move(measure)), metric_(measure_.describe(kind)) {}

runner::Task Gauge::task(model::Settings settings, const Effort& effort, std::uint32_t stage,
                         double alpha) const {
  runner::Task made{.settings = std::move(settings),
                    .tests = measure_.tests,
                    .trials = effort.trials.value_or(kUsualTrials),
                    .stage = stage};
  if (effort.precision) precision(effort, alpha).govern(made);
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
