#pragma once

#include <array>
#include <optional>
#include <vector>

namespace killdice::analysis {

/// The logarithm of how many of the first unit are even with one of the second. On equal budgets
/// that is the logarithm of the second's price less that of the first's.
struct MeasuredRatio {
  std::array<std::size_t, 2> units{};
  double ratio = 0;
  /// Its standard error. The errors of all are independent.
  double error = 0;
};

/// The logarithm of a unit's price over the base's.
struct LogPrice {
  double value = 0;
  double error = 0;
};

/// The prices that come nearest to all the ratios, by ordinary least squares. A unit that no chain
/// of ratios links to the base has none.
std::vector<std::optional<LogPrice>> fit_prices(const std::vector<MeasuredRatio>& ratios,
                                                std::size_t units, std::size_t base);

}  // namespace killdice::analysis
