#pragma once

#include <optional>
#include <string>
#include <vector>

#include "model/packed.hpp"
#include "model/settings.hpp"

// What a designer asks about a scenario. `formats` reads these from text and `analysis` answers.
namespace killdice::model {

inline constexpr std::size_t kMostCells = 1'000'000;

/// The metric of interest: one of the kind's own, or an expression.
struct Measure {
  /// Its index in a tally that was made with `expressions`.
  std::size_t metric = 0;
  /// All that are to be counted, this one among them unless it is the kind's own.
  Expressions expressions{};

  /// Counts the other's expression too, if it is one. Returns the other's index in the tally.
  std::size_t include(const Kind& kind, const Measure& other) {
    const std::size_t own = kind.metrics.size();
    if (other.metric < own) return other.metric;
    return own + find_or_add(expressions, other.expressions[other.metric - own]);
  }

  Metric describe(const Kind& kind) const {
    return metric < kind.metrics.size() ? kind.metrics[metric]
                                        : expressions[metric - kind.metrics.size()].as_metric();
  }
};

/// A column of the user's own in a cells file. It changes no count, and is copied to the results.
struct OwnColumn {
  std::string heading;
  /// One for each step.
  Packed<std::string> entries{};

  bool operator==(const OwnColumn&) const = default;
};

/// One direction of a sweep: parameters that move together, and their values at each step.
struct Axis {
  /// Indices in the kind's list.
  std::vector<std::size_t> parameters;
  /// Step after step, one entry for each parameter. An empty one keeps the scenario's value.
  Packed<std::optional<Value>> values;
  /// One for each step, or none.
  Packed<std::string> labels{};
  std::vector<OwnColumn> own_columns{};

  std::size_t steps() const {
    return parameters.empty() ? labels.size() : values.size() / parameters.size();
  }
  /// The value of the axis's `column`th parameter at a step. It is a copy, so a function that
  /// passes it on must return it by value.
  std::optional<Value> unpack(std::size_t step, std::size_t column) const {
    return values[step * parameters.size() + column];
  }
};

/// A balance that the designer wrote down: with these changes, the measure is within the bounds.
struct Expectation {
  std::string name;
  Measure measure;
  double low = 0;
  double high = 0;
  std::vector<Change> changes{};
  /// If there are any, it is about the plan that makes the measure highest, when an opponent then
  /// replies to make it lowest.
  std::vector<Axis> max_over{};
  std::vector<Axis> min_over{};

  bool is_about_best_play() const { return !max_over.empty() || !min_over.empty(); }
};

}  // namespace killdice::model
