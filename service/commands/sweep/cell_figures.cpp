#include "service/commands/sweep/cell_figures.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "service/wording/numbers.hpp"
#include "service/wording/terms.hpp"

namespace killdice::service {
namespace {

std::string in_plain_odds(double chance) {
  constexpr double kRare = 0.1;
  constexpr double kTooRareToSay = 1e-9;
  const double from_end = std::min(chance, 1 - chance);
  if (from_end < kTooRareToSay) return {};
  if (from_end >= kRare) {
    return fmt::format("about {} in 10", grouped_count(std::lround(chance * 10), "time"));
  }
  // To two figures, since the count behind a rare chance is small.
  const double place = std::pow(10.0, std::floor(std::log10(1 / from_end)) - 1);
  return fmt::format("{}about 1 time in {}", chance > kRare ? "all but " : "",
                     grouped(std::llround(std::round(1 / from_end / place) * place)));
}

}  // namespace

analysis::Estimate estimate_to_show(const CellRow& row, std::size_t metric, bool yes_no) {
  analysis::Estimate estimate = row.estimates[metric];
  const auto* odds = std::get_if<model::Odds>(&row.outcome());
  if (odds == nullptr || !yes_no || odds->distributions[metric].empty()) return estimate;
  const bool certain = odds->distributions[metric][0] <= 0;
  estimate.mean = certain ? 1 : std::min(estimate.mean, std::nextafter(1.0, 0.0));
  return estimate;
}

std::string gloss_of(const model::Metric& metric, double mean) {
  return metric.is_yes_no() ? in_plain_odds(mean) : spaced({metric.unit, "on average"});
}

}  // namespace killdice::service
