#pragma once

#include <string>
#include <vector>

#include "service/commands/sweep/swept.hpp"

namespace killdice::service {

/// The name of the figure of the ways in which a game ends.
inline constexpr const char* kEndings = "endings";

/// That of a count's figure, in one cell or along an axis.
std::string distribution_name(const model::Metric& metric, bool is_alone);

/// The counts that matter most: those that the kind features, or else its first few.
std::vector<const model::Metric*> chief_counts(const std::vector<model::Metric>& metrics);

/// Neighbouring values of a count, taken together.
struct Bin {
  int low = 0;
  int high = 0;
  double probability = 0;
  /// Of its values or any higher.
  double at_least = 0;

  /// "3", or "300 to 399".
  std::string text() const;
};

/// Bins of one width from `low` on, as many as it takes to hold `high`.
std::vector<Bin> even_bins(const std::vector<ValueChance>& values, int low, int high, int width);

/// The chance of each value, and of at least that value.
Chart distribution_chart(const model::Metric& metric, const MetricInCell& found,
                         const CellMeans& means, const Style& style);

/// A histogram for each row, on one scale. A row that was skipped is null.
Chart shift_chart(const model::Metric& metric, StepAxis rows,
                  const std::vector<const MetricInCell*>& found, const Style& style);

}  // namespace killdice::service
