#include "analysis/goal.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

namespace killdice::analysis {

Goal Goal::near(model::Measure measure, double target, double tolerance) {
  Goal goal{{"", std::move(measure)}, tolerance, target};
  goal.set_tolerance(tolerance);
  return goal;
}

void Goal::set_tolerance(double wanted) {
  tolerance = wanted;
  if (!target) return;
  low = *target - tolerance;
  high = *target + tolerance;
}

bool Goal::has_width() const { return target || (std::isfinite(high - low) && low < high); }

double Goal::middle() const {
  if (target) return *target;
  if (has_width()) return (low + high) / 2;
  if (std::isfinite(low)) return low;
  return std::isfinite(high) ? high : 0;
}

double Goal::unit() const { return needs_tolerance() ? tolerance : (high - low) / 2; }

double Goal::miss(double value) const {
  if (std::isnan(value)) return std::numeric_limits<double>::infinity();
  if (has_width()) return std::abs(value - middle()) / unit();
  return std::max(0.0, 1 + std::max(low - value, value - high) / tolerance);
}

Interval Goal::miss(const Interval& value) const {
  const auto [less, more] = std::minmax({miss(value.low), miss(value.high)});
  return {std::min(less, miss(std::clamp(middle(), value.low, value.high))), more};
}

}  // namespace killdice::analysis
