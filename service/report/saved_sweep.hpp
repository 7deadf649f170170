#pragma once

#include <optional>
#include <string>
#include <vector>

#include "service/commands/sweep/summary.hpp"
#include "service/report/content.hpp"

namespace killdice::service {

/// The cells of a saved run or sweep, in the metric of interest. Cells count from 0.
class SavedSweep {
 public:
  explicit SavedSweep(const SavedJob& job);
  /// Its summary points to its grid.
  SavedSweep(const SavedSweep&) = delete;
  SavedSweep& operator=(const SavedSweep&) = delete;

  const analysis::Grid& grid() const { return grid_; }
  const SweepSummary& summary() const { return summary_; }
  const SweepLayout& layout() const { return summary_.layout(); }
  /// The cell at each position of the layout.
  const std::vector<std::size_t>& order() const { return order_; }
  /// False for a cell that was left out.
  bool has_row(std::size_t cell) const { return has_row_[cell]; }
  /// False if no trial of any cell fits the given test.
  bool has_figures() const { return first_that_ran_ < grid_.size(); }
  /// Empty for a cell with no figures.
  const std::optional<analysis::Estimate>& estimate(std::size_t cell) const {
    return estimates_[cell];
  }
  /// "59.0% ±3.1", or why there is no figure.
  std::string figure_text(std::size_t cell) const;

  std::size_t first_that_ran() const { return first_that_ran_; }
  /// Of the cells that ran; empty for exact odds.
  std::optional<std::uint64_t> fewest_trials() const { return fewest_trials_; }
  std::optional<std::uint64_t> most_trials() const { return most_trials_; }

 private:
  bool yes_no_;
  bool is_given_;
  std::vector<bool> has_row_;
  analysis::Grid grid_;
  SweepSummary summary_;
  std::vector<std::size_t> order_;
  std::vector<std::optional<analysis::Estimate>> estimates_;
  std::size_t first_that_ran_ = 0;
  std::optional<std::uint64_t> fewest_trials_;
  std::optional<std::uint64_t> most_trials_;
};

/// From a row of summary.csv.
analysis::Estimate summary_estimate(const SavedTable& row);

/// The answer, the table and the figure labels of a job of one cell.
ReportContent run_content(const SavedJob& job);

/// The axes of a sweep, and the labels of its figures.
Json sweep_drawing(const SavedJob& job, const SavedSweep& sweep);

}  // namespace killdice::service
