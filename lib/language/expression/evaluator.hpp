#pragma once

#include <span>
#include <vector>

#include "model/expression.hpp"
#include "model/tally.hpp"
#include "model/values.hpp"

namespace killdice::language {

/// Works out expressions one trial at a time. Each thread needs its own.
class ExpressionEvaluator {
 public:
  /// The cell's value of each parameter, which must outlive this.
  explicit ExpressionEvaluator(const model::Values& values) : values_(values) {}

  /// `metrics` has the trial's value of each. Throws Fault.
  int value_of(const model::Expression& expression, std::span<const int> metrics = {});

  /// Counts one whole trial. Returns false if it does not fit the test that they are given.
  bool count(const model::Expressions& expressions, std::span<const int> metrics,
             model::Tally& tally);

 private:
  const model::Values& values_;
  std::vector<double> numbers_;
};

}  // namespace killdice::language
