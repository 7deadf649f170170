#pragma once

#include "analysis/sensitivity/survey.hpp"

namespace killdice::analysis {

/// Every combination. The cells of one replicate share their dice, so an axis with no effect leaves
/// no trace at all.
class WholeGrid : public Sampling {
 public:
  /// The grid must outlive it.
  explicit WholeGrid(const Grid& grid) : grid_(grid) {}

  std::size_t size() const override { return grid_.size(); }
  std::size_t cell(std::size_t place) const override { return place; }
  std::size_t parts() const override { return kReplicates; }
  std::uint32_t stage(std::size_t /*place*/, std::size_t part) const override { return 1 + part; }
  std::vector<View> views(const std::vector<double>& means) const override;

 private:
  static constexpr std::size_t kReplicates = 8;

  const Grid& grid_;
};

}  // namespace killdice::analysis
