#pragma once

#include <optional>
#include <string>
#include <vector>

#include "service/commands/sweep/summary.hpp"
#include "service/core/content.hpp"

namespace killdice::service {

/// The metric of interest in each cell of a sweep that has a figure so far. Cells count from 0.
class CellMeans {
 public:
  /// The grid must outlive it. `metrics` are all of the job's.
  CellMeans(const analysis::Grid& grid, const std::vector<model::Metric>& metrics,
            const model::Metric& interest, const Style& style = {});

  void add(std::size_t cell, const analysis::Estimate& estimate);
  /// `why` is a word or two that outlive this: "skipped". A cell of which nothing has been said is
  /// still to come.
  void add_gap(std::size_t cell, const char* why);

  const analysis::Grid& grid() const { return grid_; }
  const model::Metric& metric() const { return metric_; }
  const SweepSummary& summary() const { return summary_; }
  const SweepLayout& layout() const { return summary_.layout(); }
  /// The cell at each position of the layout.
  const std::vector<std::size_t>& order() const { return order_; }

  const std::optional<analysis::Estimate>& estimate(std::size_t cell) const {
    return estimates_[cell];
  }
  /// With no figure, its text says why.
  Point point(std::size_t cell) const;
  bool has_gaps() const { return has_gaps_; }
  bool are_all_gaps_skipped() const { return are_all_gaps_skipped_; }
  /// Empty if none has a figure.
  std::optional<std::size_t> first_cell() const { return first_cell_; }
  /// Empty for exact odds.
  std::optional<std::uint64_t> fewest_trials() const { return fewest_trials_; }
  std::optional<std::uint64_t> most_trials() const { return most_trials_; }

  /// One margin for all the numbers of a figure: of the metric of interest, or of any chance.
  /// They are empty for exact odds.
  std::string margin_note() const;
  std::string chance_margin_note() const;

 private:
  std::string note_on(bool yes_no, std::optional<double> margin) const;

  const analysis::Grid& grid_;
  model::Metric metric_;
  SweepSummary summary_;
  std::vector<std::size_t> order_;
  std::vector<std::optional<analysis::Estimate>> estimates_;
  std::vector<const char*> gaps_;
  bool has_gaps_ = false;
  bool are_all_gaps_skipped_ = true;
  std::optional<std::size_t> first_cell_;
  std::optional<std::uint64_t> fewest_trials_;
  std::optional<std::uint64_t> most_trials_;
};

}  // namespace killdice::service
