#include "service/wording/extent.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace killdice::service {

void Extent::add(std::initializer_list<double> numbers) {
  for (const double number : numbers) {
    if (!std::isfinite(number)) continue;
    low_ = std::fmin(low_, number);
    high_ = std::fmax(high_, number);
  }
}

void Extent::add(const std::vector<Point>& points) {
  for (const Point& point : points) add({point.value, point.low, point.high});
}

ValueAxis Extent::axis(std::string heading, bool percent) const {
  constexpr double kSpareShare = 0.08;
  const double spare = kSpareShare * (high_ > low_ ? high_ - low_ : 1);
  if (!percent || std::isnan(low_))
    return {std::move(heading), percent, low_ - spare, high_ + spare};
  return {std::move(heading), true, std::max(low_ - spare, std::min(low_, 0.0)),
          std::min(high_ + spare, std::max(high_, 1.0))};
}

}  // namespace killdice::service
