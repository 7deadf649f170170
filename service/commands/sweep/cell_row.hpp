#pragma once

#include <optional>
#include <string>
#include <vector>

#include "analysis/statistics.hpp"
#include "formats/records.hpp"
#include "service/commands/sweep/plan.hpp"

namespace killdice::service {

/// A finished cell, and what has to be said of it.
struct CellRow : analysis::SweptCell {
  /// Why it was skipped, or that no trial fits, or that it missed its precision.
  std::string reason{};
};

/// The columns that every result file begins with: the cell, any label, and the varied parameters.
std::vector<std::string> key_columns(const SweepPlan& plan);
formats::Record key_record(const SweepPlan& plan, std::size_t cell);

/// cells.csv.
std::vector<std::string> cell_columns(const SweepPlan& plan);
formats::Record cell_record(const SweepPlan& plan, const CellRow& row);

}  // namespace killdice::service
