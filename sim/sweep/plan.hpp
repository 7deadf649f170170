#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "analysis/grid.hpp"
#include "analysis/precision.hpp"
#include "dice/address.hpp"
#include "run/method.hpp"
#include "run/task.hpp"
#include "sim/store/job_spec.hpp"

namespace killdice::sim {

/// What `run` or `sweep` has been asked to play. A run is a sweep of one cell.
struct SweepPlan {
  std::string command;
  std::string title;
  analysis::Grid grid;
  model::Measure measure{};
  runner::Method method{};
  /// A cell's trials, or their cap when there is a precision. Empty for the exact engine.
  std::optional<std::uint64_t> trials{};
  std::optional<double> half_width{};
  /// That of the release which played the trials.
  std::uint64_t stream = dice::kStream;

  const model::Kind& kind() const { return grid.base().kind(); }
  /// The kind's metrics, and then the test if there is one.
  std::vector<model::Metric> metrics() const { return kind().metrics_with(measure.tests); }
  std::optional<analysis::Precision> precision() const;
  /// The whole of a cell, counted from 0.
  runner::Task task(std::size_t cell) const;
  JobSpec job_spec() const;
};

/// The plan as the first piece's journal keeps it for `merge`. The title and the metric of interest
/// are left to the manifest. Names and values are kept as text, which later releases can read.
std::string encode(const SweepPlan& plan);

/// Throws Malformed, or InputError for a name or value that this release does not know.
SweepPlan decode_plan(std::string_view bytes, std::string title, std::string_view metric);

}  // namespace killdice::sim
