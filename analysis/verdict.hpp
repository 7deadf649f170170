#pragma once

#include <optional>

#include "analysis/statistics.hpp"

namespace killdice::analysis {

/// Exact odds that differ by no more than this differ by rounding alone.
inline constexpr double kRounding = 1e-12;

/// Where an interval lies against some bounds.
enum class Verdict { inside, outside, unsure };

/// The bounds include their ends. With no interval, nothing can be said.
inline Verdict judge(const std::optional<Interval>& found, const Interval& bounds) {
  if (!found) return Verdict::unsure;
  const double low = bounds.low - kRounding;
  const double high = bounds.high + kRounding;
  if (found->low >= low && found->high <= high) return Verdict::inside;
  return found->high < low || found->low > high ? Verdict::outside : Verdict::unsure;
}

}  // namespace killdice::analysis
