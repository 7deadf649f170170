#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

namespace killdice::model {

enum class MetricType {
  number,  ///< a whole number
  yes_no,  ///< 1 or 0, so that its mean is a probability
  ending,  ///< a yes/no metric that is one way for a fight to end; a kind's endings add up to 1
};

/// The values that a metric can have in any scenario of its kind, both ends included.
struct Bounds {
  int least = 0;
  int greatest = 1;
};

/// Something that is counted in every trial.
struct Metric {
  std::string name;
  MetricType type;
  /// A few words for an axis or a table heading.
  std::string label;
  /// Empty for a yes/no metric.
  std::string unit;
  std::string help;
  Bounds bounds{};
  /// A count that a report draws before the others, when it has room for only a few.
  bool featured = false;

  bool is_yes_no() const { return type != MetricType::number; }
};

enum class Relation { equal, not_equal, less, at_most, greater, at_least };

/// One metric, by its index in the kind's list, against a whole number.
struct Comparison {
  std::size_t metric = 0;
  Relation relation = Relation::equal;
  std::int64_t number = 0;

  bool holds(std::int64_t value) const;
};

/// Comparisons that must all hold in one trial. It is counted as a yes/no metric of its own.
struct Test {
  /// As the user typed it, which is also its name in results.
  std::string text;
  std::vector<Comparison> comparisons;

  /// `values` has the trial's value of each metric.
  bool holds(std::span<const int> values) const;
  Metric as_metric() const;
};

using Tests = std::vector<Test>;

}  // namespace killdice::model
