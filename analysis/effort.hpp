#pragma once

#include <cstdint>
#include <optional>

#include "analysis/precision.hpp"
#include "model/question.hpp"
#include "run/method.hpp"

namespace killdice::analysis {

/// The trials behind a reported figure when nothing else is asked for.
inline constexpr std::uint64_t kUsualTrials = 1'000'000;

/// How long to play each cell. With neither given, the analysis chooses.
struct Effort {
  /// Exactly this many; or at most this many, when there is a precision.
  std::optional<std::uint64_t> trials{};
  /// Until the interval of the metric of interest is within this of its mean.
  std::optional<double> precision{};
};

/// The trials for each of so many cells that share a total. The reference engine gets a tenth.
std::uint64_t shared_trials(double total, std::size_t cells, std::uint64_t fewest,
                            runner::Engine engine);

/// Makes the tasks that measure one metric of a kind, and reads their outcomes.
class Gauge {
 public:
  Gauge(const model::Kind& kind, model::Measure measure);

  const model::Metric& metric() const { return metric_; }
  std::size_t index() const { return measure_.metric; }
  bool yes_no() const { return metric_.is_yes_no(); }

  runner::Task task(model::Settings settings, const Effort& effort, std::uint32_t stage,
                    double alpha = kAlpha) const;
  Estimate read(const model::Outcome& outcome, double alpha = kAlpha) const;
  /// Whether the effort has a precision that this outcome, stopped by the cap, falls short of.
  bool falls_short(const model::Outcome& outcome, const Effort& effort,
                   double alpha = kAlpha) const;

 private:
  Precision precision(const Effort& effort, double alpha) const;

  model::Measure measure_;
  model::Metric metric_;
};

}  // namespace killdice::analysis
