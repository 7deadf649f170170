#pragma once

#include <optional>
#include <string>
#include <vector>

#include "analysis/statistics.hpp"
#include "formats/records.hpp"
#include "sim/sweep/plan.hpp"

namespace killdice::sim {

/// A finished cell, with the figures that every output needs.
struct CellRow {
  /// From 0.
  std::size_t cell = 0;
  runner::CellResult result{};
  /// One for each metric; none if the cell was skipped.
  std::vector<analysis::Estimate> estimates{};
  /// Why it was skipped, or that it missed its precision.
  std::string reason{};

  bool ran() const { return result.outcome.has_value(); }
  /// These are for a cell that ran.
  const model::Outcome& outcome() const;
  std::optional<std::uint64_t> trials() const { return estimates.front().trials; }
  /// Each man's chance of being killed, with his count if there were trials.
  std::vector<analysis::Frequency> men() const;
};

CellRow row_of(const SweepPlan& plan, const std::vector<model::Metric>& metrics, std::size_t cell,
               runner::CellResult result);

/// The columns that every result file begins with: the cell, any label, and the varied parameters.
std::vector<std::string> key_columns(const SweepPlan& plan);
formats::Record key_record(const SweepPlan& plan, std::size_t cell);

/// cells.csv.
std::vector<std::string> cell_columns(const SweepPlan& plan);
formats::Record cell_record(const SweepPlan& plan, const CellRow& row);

}  // namespace killdice::sim
