#pragma once

#include <array>
#include <optional>
#include <vector>

#include "analysis/effort.hpp"
#include "analysis/executor.hpp"

namespace killdice::analysis {

struct CompareQuestion {
  model::Settings a;
  model::Settings b;
  /// Its expressions are compared along with the kind's own metrics.
  model::Measure measure{};
  /// A precision applies to the interval of the measure's difference.
  Effort effort{};
  /// The same measure in the terms of b, which may be of another kind or have other expressions.
  std::optional<model::Measure> measure_b{};

  const model::Measure& measure_of(std::size_t side) const {
    return side == 1 && measure_b ? *measure_b : measure;
  }
};

struct Difference {
  model::Metric metric;
  Estimate a;
  Estimate b;
  /// b minus a.
  double difference = 0;
  /// Undefined after a single trial of a metric that is not yes/no.
  std::optional<Interval> interval{};
  /// The interval leaves out 0.
  bool differs = false;
};

struct Comparison {
  /// One for each metric of a that b has by the same name, in order. The intervals hold jointly at
  /// 95%.
  std::vector<Difference> differences{};
  /// The cap on trials came before the precision.
  bool short_of_precision = false;
  /// Of a and b.
  std::array<model::BattleLog, 2> logs{};
};

/// Throws InputError if the scenarios are of two built-in kinds.
void require_comparable(const CompareQuestion& question);

/// Throws InputError for that, if either's values do not fit together, or if the engine refuses
/// one. No trial is played.
void require_answerable(const CompareQuestion& question, const runner::Method& method);

/// Did a change do anything? Plays the two scenarios on independent dice. Throws as
/// `require_answerable` does.
Comparison compare(const CompareQuestion& question, Executor& executor);

}  // namespace killdice::analysis
