#pragma once

#include <string>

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
  /// Whether it is a yes/no metric with such a word as "draw" or "tie" in its name.
  bool is_a_draw() const;
};

}  // namespace killdice::model
