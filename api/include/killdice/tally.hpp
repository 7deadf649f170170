#pragma once

#include <cstdint>
#include <killdice/export.hpp>
#include <memory>
#include <optional>
#include <string_view>
#include <vector>

namespace killdice {

/// Where the truth lies, with 95% confidence. For exact odds it has no width.
struct Interval {
  double low = 0;   ///< its lower end
  double high = 0;  ///< its upper end
};

/// A figure, and how well it is known.
struct Estimate {
  /// A probability runs from 0 to 1.
  double value = 0;
  /// Empty if the trials are too few to give one.
  std::optional<Interval> interval{};
};

/// One value of a metric, and how often it came up.
struct Frequency {
  int value = 0;            ///< it may be negative
  std::uint64_t count = 0;  ///< its trials; 0 for the exact engine
  double probability = 0;   ///< of this value
  double at_least = 0;      ///< of this value or a higher one
};

/// What the trials of one cell came to. A metric is one of the kind's, or an expression of the
/// job's or the scenario's, by its name or as it was written; any other name throws. Copies are
/// cheap, and may outlive the run.
class KILLDICE_EXPORT Tally {
 public:
  /// A move is a copy, so that no tally is ever empty.
  Tally(const Tally&) = default;
  /// Replaces all of this tally.
  Tally& operator=(const Tally&) = default;

  /// The trials played. The exact engine plays none.
  std::uint64_t trials() const;
  /// A metric's mean, which for a yes/no metric is its probability.
  Estimate mean(std::string_view metric) const;
  /// The trials in which a metric was 0, 1, 2 and so on, up to the highest value that occurred.
  /// Empty for the exact engine. It throws if a value was negative; `distribution` takes any.
  std::vector<std::uint64_t> counts(std::string_view metric) const;
  /// The probability of each of those values, from any engine.
  std::vector<double> probabilities(std::string_view metric) const;
  /// The values that occurred, lowest first.
  std::vector<Frequency> distribution(std::string_view metric) const;

 private:
  friend api::Access;
  explicit Tally(std::shared_ptr<const api::TallyState> state);

  std::shared_ptr<const api::TallyState> state_;
};

}  // namespace killdice
