#pragma once

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "analysis/statistics.hpp"
#include "service/commands/sweep/layout.hpp"

namespace killdice::service {

/// A metric's 5th and 95th percentiles.
struct UsualSpan {
  int low = 0;
  int high = 0;

  /// "5 to 8", or "6" if they are the same.
  std::string text() const;
};
UsualSpan usual_span(const model::Outcome& outcome, std::size_t metric);

/// "Men killed: 6.50 ±0.08 on average, and 5 to 8 men at least nine times in ten."
std::string run_sentence(const model::Metric& metric, const analysis::Estimate& estimate,
                         const UsualSpan& span);

/// A sentence on the figures, led by the test that they are given. It is empty if there are none.
std::string given_sentence(const std::string& test, const std::string& sentence);

/// What the cells of a sweep come to, in the metric of interest. It keeps eight bytes a cell if
/// there are three axes or more, and otherwise none.
class SweepSummary {
 public:
  /// The grid must outlive it. `may_be_fair` is what `can_be_fair` says of the metric.
  SweepSummary(const analysis::Grid& grid, model::Metric metric, bool may_be_fair,
               const Style& style = {});

  /// For each cell that ran.
  void add(std::size_t cell, const analysis::Estimate& estimate);

  /// Whether a chance near a half is that of a fair fight.
  bool can_be_fair() const { return can_be_fair_; }
  const SweepLayout& layout() const { return layout_; }
  /// The lowest and the highest mean.
  std::pair<double, double> extremes() const {
    return {lowest_.estimate.mean, highest_.estimate.mean};
  }
  /// The longest arm of any cell's interval; 0 for exact odds, and empty if some cell has none.
  std::optional<double> widest_margin() const { return widest_margin_; }

  /// For three axes or more: the mean at each step of one, over the same settings of the others.
  /// It is not a number at a step where no cell ran.
  std::vector<double> average_effect(const SweepLayout::Axis& axis) const;

  /// The range, the fair cells, and the parameter that weighs most. Empty if no cell ran.
  std::string sentence() const;

 private:
  struct Extreme {
    std::size_t cell = 0;
    analysis::Estimate estimate{};
  };

  std::string range_text() const;
  std::string weightiest_text() const;
  std::string fair_text() const;

  SweepLayout layout_;
  model::Metric metric_;
  bool can_be_fair_;
  /// By position, and not a number where no cell ran.
  std::vector<double> means_;
  std::size_t ran_ = 0;
  Extreme lowest_;
  Extreme highest_;
  std::optional<double> widest_margin_ = 0;
  /// The cells that are fair by their means, by the whole of their intervals, and by some of them.
  std::size_t fair_ = 0;
  std::size_t surely_fair_ = 0;
  std::size_t maybe_fair_ = 0;
};

}  // namespace killdice::service
