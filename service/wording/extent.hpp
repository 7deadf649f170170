#pragma once

#include <initializer_list>
#include <string>
#include <vector>

#include "service/core/chart.hpp"

namespace killdice::service {

/// The least and the greatest of the numbers that a scale must hold. Any that is missing or
/// infinite is passed over.
class Extent {
 public:
  void add(std::initializer_list<double> numbers);
  /// With their intervals.
  void add(const std::vector<Point>& points);

  double low() const { return low_; }
  double high() const { return high_; }
  /// With some room beyond each end, but none past 0% or 100% if it is of chances.
  ValueAxis axis(std::string heading, bool percent) const;

 private:
  double low_ = kNone;
  double high_ = kNone;
};

}  // namespace killdice::service
