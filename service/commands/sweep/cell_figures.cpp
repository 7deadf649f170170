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

std::string fitting_text(const CellRow& row) {
  if (!row.given) return {};
  const std::optional<std::uint64_t> trials = row.trials();
  return fmt::format("That happens {} of the time{}", figure_of(*row.given, true).text(),
                     trials ? ": " + grouped_count(*trials, "trial") : "");
}

Bin bin_of(const analysis::Frequency& value) {
  return {value.value, value.value, value.count.value_or(0), value.probability};
}

std::vector<Bin> even_bins(const CellRow& row, std::size_t metric, std::size_t most) {
  const std::vector<analysis::Frequency> values = analysis::frequencies(row.outcome(), metric);
  if (values.empty()) return {Bin{}};
  const int lowest = values.front().value;
  const int highest = values.back().value;
  const int width = (highest - lowest) / static_cast<int>(most) + 1;
  std::vector<Bin> bins;
  for (int low = lowest; low <= highest; low += width) {
    bins.push_back({low, std::min(low + width - 1, highest)});
  }
  for (const analysis::Frequency& each : values) {
    Bin& bin = bins[(each.value - lowest) / width];
    bin.count += each.count.value_or(0);
    bin.probability += each.probability;
  }
  return bins;
}

std::vector<Bin> chart_bins(const CellRow& row, std::size_t metric, std::size_t most) {
  const std::vector<analysis::Frequency> values = analysis::frequencies(row.outcome(), metric);
  if (values.size() > most) return even_bins(row, metric, most);
  std::vector<Bin> bins(values.size());
  std::transform(values.begin(), values.end(), bins.begin(), bin_of);
  return bins;
}

std::vector<Bin> tails_of(std::vector<Bin> bins) {
  for (std::size_t above = bins.size(); above-- > 1;) {
    bins[above - 1].count += bins[above].count;
    bins[above - 1].probability += bins[above].probability;
  }
  return bins;
}

std::string bin_label(const Bin& bin, const std::vector<Bin>& bins) {
  if (bin.low == bin.high) return std::to_string(bin.low);
  return fmt::format("{}{}{}", bin.low, bins.front().low < 0 ? " to " : "-", bin.high);
}

analysis::Estimate chance_of(const CellRow& row, const Bin& bin) {
  const std::optional<std::uint64_t> trials = row.trials();
  if (!trials) return {std::min(bin.probability, std::nextafter(1.0, 0.0))};
  return {.mean = static_cast<double>(bin.count) / static_cast<double>(*trials),
          .interval = analysis::wilson_interval(bin.count, *trials),
          .trials = trials};
}

}  // namespace killdice::service
