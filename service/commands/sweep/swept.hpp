#pragma once

#include <map>
#include <string>
#include <vector>

#include "service/commands/sweep/cell_means.hpp"

namespace killdice::service {

/// A row of distributions.csv.
struct ValueChance {
  int value = 0;
  double probability = 0;
  double at_least = 0;
};

/// A row of summary.csv, with the metric's distribution in that cell if that was asked for.
struct MetricInCell {
  analysis::Estimate estimate{};
  UsualSpan span{};
  int median = 0;
  std::vector<ValueChance> values{};
};

/// The tables of a run or a sweep, read as cells in a grid. Cells count from 0.
class Swept {
 public:
  /// The results must outlive it.
  Swept(const Results& results, const Style& style);
  /// Its means point to its grid.
  Swept(const Swept&) = delete;
  Swept& operator=(const Swept&) = delete;

  const Results& results() const { return results_; }
  const CellMeans& means() const { return means_; }
  /// False for a cell that was left out.
  bool has_row(std::size_t cell) const { return has_row_[cell]; }

  /// By cell and by the metric's name, for those of these cells that have figures. Only the metrics
  /// in `distributed` have their values.
  using Figures = std::map<std::size_t, std::map<std::string, MetricInCell>>;
  Figures read(const std::vector<std::size_t>& cells,
               const std::vector<const model::Metric*>& distributed) const;

 private:
  const Results& results_;
  std::vector<bool> has_row_;
  analysis::Grid grid_;
  CellMeans means_;
};

/// The estimate of a chance that was counted in so many trials, or else worked out exactly. Exact
/// odds are not called certain on the strength of a sum, but only if `is_all`.
analysis::Estimate chance_in(double chance, std::optional<std::uint64_t> trials, bool is_all);

}  // namespace killdice::service
