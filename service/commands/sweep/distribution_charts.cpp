#include "service/commands/sweep/distribution_charts.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <functional>
#include <limits>
#include <numeric>
#include <utility>

#include "formats/text.hpp"
#include "model/digest.hpp"
#include "service/wording/numbers.hpp"
#include "service/wording/terms.hpp"

namespace killdice::service {
namespace {

/// Over a span of more values than this, a rare tail would only squeeze the rest.
constexpr int kMostUntrimmedValues = 40;
constexpr std::uint64_t kRarestTail = 10'000;
/// With more values than this a bar for each would be too thin to see, so they share about so many.
constexpr int kMostSingleValues = 300;
constexpr int kWideBins = 40;

/// The values that a figure shows, and how many go to a bin.
struct Binning {
  int low = std::numeric_limits<int>::max();
  int high = std::numeric_limits<int>::min();
  int width = 1;
  /// From one bin to the next. It is more than the width if only every so many values can occur.
  int stride = 1;
  bool is_trimmed = false;

  std::vector<Bin> bins_of(const std::vector<ValueChance>& values) const {
    std::vector<Bin> bins = even_bins(values, low, high, stride);
    for (Bin& bin : bins) bin.high = bin.low + width - 1;
    return bins;
  }

  std::string trimming_note() const {
    if (!is_trimmed) return {};
    return fmt::format("Tails rarer than 1 in {} are not drawn.", grouped(kRarestTail));
  }
};

Binning binning_of(const std::vector<const MetricInCell*>& cells) {
  Binning all;
  Binning likely;
  int gap = 0;
  std::optional<int> first;
  for (const MetricInCell* cell : cells) {
    if (cell == nullptr) continue;
    for (const ValueChance& each : cell->values) {
      if (!first) first = each.value;
      gap = std::gcd(gap, each.value - *first);
      const double tail = std::min(each.at_least, 1 - each.at_least + each.probability);
      for (Binning* span : {&all, &likely}) {
        if (span == &likely && tail * kRarestTail < 1) continue;
        span->low = std::min(span->low, each.value);
        span->high = std::max(span->high, each.value);
      }
    }
  }
  if (all.high - all.low < kMostUntrimmedValues) gap = 1;
  if ((all.high - all.low) / gap < kMostUntrimmedValues || likely.low > likely.high) likely = all;
  likely.stride = gap;
  if (const int span = likely.high - likely.low; span / gap >= kMostSingleValues) {
    likely.stride = likely.width =
        static_cast<int>(round_up_to_1_2_5((span + kWideBins - 1) / kWideBins));
    likely.low -= (likely.low % likely.width + likely.width) % likely.width;
    likely.high += likely.width - 1 - (likely.high - likely.low) % likely.width;
  }
  likely.is_trimmed = all.low < likely.low || all.high > likely.high;
  return likely;
}

Point chance_point(double chance, std::optional<std::uint64_t> trials, bool is_all) {
  const analysis::Estimate estimate = chance_in(chance, trials, is_all);
  Point point = point_of(estimate, true);
  point.text = column_figure_of(estimate, true).text();
  if (chance <= 0) point.brief.clear();
  if (is_all && !trials) point.brief = "100";
  return point;
}

Histogram histogram_of(const model::Metric& metric, const Binning& binning,
                       const std::vector<const MetricInCell*>& cells, const Style& style) {
  Histogram histogram{{style.heading(metric)}, binning.width};
  for (const Bin& bin : binning.bins_of({}))
    histogram.bins.steps.push_back({bin.text(), static_cast<double>(bin.low)});
  for (const MetricInCell* cell : cells) {
    Distribution& drawn = histogram.distributions.emplace_back();
    if (cell == nullptr) continue;
    drawn.mean = cell->estimate.mean;
    const auto trials = cell->estimate.trials;
    for (const Bin& bin : binning.bins_of(cell->values)) {
      const bool has_lowest = bin.low <= cell->values.front().value;
      drawn.chances.push_back(chance_point(bin.probability, trials,
                                           has_lowest && bin.high >= cell->values.back().value));
      if (cells.size() == 1)
        drawn.at_least.push_back(chance_point(bin.at_least, trials, has_lowest));
    }
  }
  return histogram;
}

}  // namespace

// An expression may have any signs in it, and be of any length.
std::string distribution_name(const model::Metric& metric, bool is_alone) {
  constexpr std::size_t kLongest = 200;
  constexpr std::size_t kKept = 40;
  constexpr std::size_t kHashDigits = 6;
  const auto is_plain = [](char c) { return formats::is_letter(c) || formats::is_digit(c); };
  const auto is_safe = [&](char c) {
    return is_plain(c) || c == '_' || static_cast<signed char>(c) < 0;
  };
  std::string name = metric.name;
  if (name.size() > kLongest || !std::all_of(name.begin(), name.end(), is_safe)) {
    name.resize(std::min(name.size(), kKept));
    std::replace_if(name.begin(), name.end(), std::not_fn(is_plain), '_');
    name += "-" + model::Digest().add(metric.name).text().substr(0, kHashDigits);
  }
  return (is_alone ? "distribution-" : "shift-") + name;
}

std::vector<const model::Metric*> chief_counts(const std::vector<model::Metric>& metrics) {
  constexpr std::size_t kMostChiefCounts = 2;
  std::vector<const model::Metric*> counts;
  std::vector<const model::Metric*> featured;
  for (const model::Metric& metric : metrics) {
    if (metric.featured) featured.push_back(&metric);
    if (!metric.is_yes_no() && counts.size() < kMostChiefCounts) counts.push_back(&metric);
  }
  return featured.empty() ? counts : featured;
}

std::string Bin::text() const { return UsualSpan{low, high}.text(); }

std::vector<Bin> even_bins(const std::vector<ValueChance>& values, int low, int high, int width) {
  std::vector<Bin> bins;
  auto next = std::find_if(values.begin(), values.end(),
                           [&](const ValueChance& each) { return each.value >= low; });
  for (int first = low; first <= high; first += width) {
    Bin& bin = bins.emplace_back(Bin{first, std::min(first + width - 1, high)});
    if (next != values.end()) bin.at_least = next->at_least;
    for (; next != values.end() && next->value <= bin.high; ++next)
      bin.probability += next->probability;
  }
  return bins;
}

Chart distribution_chart(const model::Metric& metric, const MetricInCell& found,
                         const CellMeans& means, const Style& style) {
  const Binning binning = binning_of({&found});
  const std::string average = plain_figure_of(found.estimate, false).text();
  return {
      .name = distribution_name(metric, true),
      .title = style.label(metric),
      .panels = {{histogram_of(metric, binning, {&found}, style)}},
      .footnote = means.chance_margin_note(),
      .caption = spaced({metric.help, "The average is " + average + ".", binning.trimming_note()})};
}

Chart shift_chart(const model::Metric& metric, StepAxis rows,
                  const std::vector<const MetricInCell*>& found, const Style& style) {
  const Binning binning = binning_of(found);
  Histogram histogram = histogram_of(metric, binning, found, style);
  histogram.rows = std::move(rows);
  const std::string meaning = binning.width == 1
                                  ? "exactly that number"
                                  : fmt::format("a range of {} numbers", grouped(binning.width));
  return {.name = distribution_name(metric, false),
          .title = "How the distribution shifts: " + in_running_text(style.label(metric)),
          .panels = {{std::move(histogram)}},
          .keys = {{Tone::guide, "Average"}},
          .caption = spaced({"Each row is one cell, and each bar the chance of " + meaning + ".",
                             "All are on one scale.", binning.trimming_note()})};
}

}  // namespace killdice::service
