#include "analysis/matchups/payoffs.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

#include "analysis/verdict.hpp"

namespace killdice::analysis {

Payoffs::Payoffs(const Choices& choices, const std::vector<Estimate>& pairs,
                 std::vector<Interval> joint)
    : choices_(choices), pairs_(pairs), joint_(std::move(joint)) {
  for (const Estimate& pair : pairs)
    rounding_ = std::max(rounding_, kRounding * std::max(1.0, std::abs(pair.mean)));
}

double Payoffs::mean(std::size_t side, std::size_t own, std::size_t other) const {
  const double ours = pairs_[choices_.pair(side, own, other)].mean;
  return side == kOurs ? ours : -ours;
}

Interval Payoffs::bounds(std::size_t side, std::size_t own, std::size_t other) const {
  const Interval& ours = joint_[choices_.pair(side, own, other)];
  return side == kOurs ? ours : Interval{-ours.high, -ours.low};
}

double Payoffs::least_lead(std::size_t side, std::size_t rival, std::size_t own,
                           std::size_t other) const {
  return bounds(side, rival, other).low - bounds(side, own, other).high;
}

double Payoffs::worst_mean(std::size_t side, std::size_t own) const {
  double worst = mean(side, own, 0);
  for (std::size_t other = 1; other < count(1 - side); ++other)
    worst = std::min(worst, mean(side, own, other));
  return worst;
}

bool Payoffs::is_certain() const {
  return std::all_of(joint_.begin(), joint_.end(),
                     [](const Interval& one) { return one.low == one.high; });
}

// At a saddle point, what the two sides can make sure of with one choice each adds up to 0.
bool Payoffs::surely_has_no_saddle() const {
  constexpr double kEndless = std::numeric_limits<double>::infinity();
  double sum = 0;
  for (const std::size_t side : {kOurs, kTheirs}) {
    double best = -kEndless;
    for (std::size_t own = 0; own < count(side); ++own) {
      double floor = kEndless;
      for (std::size_t other = 0; other < count(1 - side); ++other)
        floor = std::min(floor, bounds(side, own, other).high);
      best = std::max(best, floor);
    }
    sum += best;
  }
  return sum < -rounding_;
}

}  // namespace killdice::analysis
