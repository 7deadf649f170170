#include "model/metric.hpp"

#include <algorithm>

namespace killdice::model {

bool Comparison::holds(std::int64_t value) const {
  switch (relation) {
    case Relation::equal:
      return value == number;
    case Relation::not_equal:
      return value != number;
    case Relation::less:
      return value < number;
    case Relation::at_most:
      return value <= number;
    case Relation::greater:
      return value > number;
    case Relation::at_least:
      return value >= number;
  }
  return false;
}

bool Test::holds(std::span<const int> values) const {
  return std::all_of(comparisons.begin(), comparisons.end(), [&](const Comparison& comparison) {
    return comparison.holds(values[comparison.metric]);
  });
}

Metric Test::as_metric() const {
  return {text, MetricType::yes_no, text, "", "The trial fits this test."};
}

}  // namespace killdice::model
