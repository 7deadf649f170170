#pragma once

#include <cstdint>
#include <killdice/export.hpp>
#include <memory>
#include <optional>
#include <string>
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

/// A row of tallies.csv.
struct Tallied {
  std::string tally{};  ///< its name
  std::string by{};     ///< whose part of it this is; empty for the total
  Estimate mean{};      ///< for a battle
};

/// A row of timeline.csv.
struct Tracked {
  int step = 0;        ///< the first argument of `track`
  std::string name{};  ///< one of its keywords
  double reached = 0;  ///< the share of battles that come to this step; the rest is of those
  Estimate mean{};     ///< the average value
  int p05 = 0;         ///< its 5th percentile
  int p50 = 0;         ///< its median
  int p95 = 0;         ///< its 95th percentile
  /// Of the lead: how often it goes on to win, when it is not level.
  std::optional<double> leader_wins{};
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
  /// What a rules file's `tally` lines counted. Empty for the exact engine.
  std::vector<Tallied> tallies() const;
  /// The same for its `track` lines.
  std::vector<Tracked> timeline() const;

 private:
  friend api::Access;
  explicit Tally(std::shared_ptr<const api::TallyState> state);

  std::shared_ptr<const api::TallyState> state_;
};

}  // namespace killdice
