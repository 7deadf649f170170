#pragma once

#include <cstddef>
#include <string>

#include "service/core/content.hpp"

namespace killdice::service {

/// A figure has room for so many of each side's choices.
inline constexpr std::size_t kMostDrawnChoices = 16;

/// A heat map of a metric for each of our choices against each of theirs.
class PairMap {
 public:
  /// It keeps the first of each side's.
  PairMap(model::Metric metric, StepAxis ours, StepAxis theirs);

  /// The choices go by their steps' texts. A pair that is not on the map is passed over.
  void add(const std::string& ours, const std::string& theirs, const analysis::Estimate& found);

  /// The figure has the name of the table of every pair, without its ".csv".
  Chart chart(const std::string& name, const std::string& caption, const Style& style) const;

 private:
  model::Metric metric_;
  Squares squares_;
  bool is_cut_ = false;
  double widest_margin_ = 0;
};

}  // namespace killdice::service
