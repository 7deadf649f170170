#pragma once

#include <utility>

#include "analysis/sensitivity/survey.hpp"

// A full factorial design, whose Sobol indices come from the analysis of variance.
namespace killdice::analysis {

/// Every combination, in independent replicates.
class WholeGrid : public Sampling {
 public:
  /// Cells that differ only on the `idle` axes share their dice, so that such an axis leaves no
  /// trace at all if it truly has no effect. Other cells have dice of their own, so that their luck
  /// averages out. The grid must outlive this.
  explicit WholeGrid(const Grid& grid, std::vector<std::size_t> idle = {})
      : grid_(grid), idle_(std::move(idle)) {}

  std::size_t size() const override { return grid_.size(); }
  std::uint64_t cell(std::size_t index) const override { return index; }
  std::size_t independent_samples() const override;
  std::size_t parts() const override { return kReplicates; }
  std::uint32_t stage(std::size_t index, std::size_t part) const override;
  std::vector<View> views(const std::vector<double>& means) const override;

 private:
  static constexpr std::size_t kReplicates = 8;

  const Grid& grid_;
  std::vector<std::size_t> idle_;
};

}  // namespace killdice::analysis
