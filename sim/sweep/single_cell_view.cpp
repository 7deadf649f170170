#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "service/numbers.hpp"
#include "service/sweep/summary.hpp"
#include "sim/sweep/view.hpp"
#include "sim/terminal/table.hpp"

namespace killdice::sim {
namespace {

using service::column_figure_of;
using service::Figure;
using service::figure_of;
using service::grouped;
using service::grouped_count;

constexpr std::size_t kBarColumns = 30;
constexpr std::size_t kSparklineColumns = 20;
constexpr std::size_t kChartRows = 25;
constexpr std::size_t kMostNameColumns = 40;
const Column kValue{.align = Align::right};
const Column kMargin{.gap = 1};

/// Neighbouring values of a metric, taken together.
struct Bin {
  int low = 0;
  int high = 0;
  std::uint64_t count = 0;
  double probability = 0;
};

/// Even bins, `most` at most, from the lowest value that occurred to the highest.
std::vector<Bin> bins_of(const CellRow& row, std::size_t metric, std::size_t most) {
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

/// A row for each value that occurred, if they are few, however far apart they lie.
std::vector<Bin> chart_rows(const CellRow& row, std::size_t metric) {
  const std::vector<analysis::Frequency> values = analysis::frequencies(row.outcome(), metric);
  if (values.size() > kChartRows) return bins_of(row, metric, kChartRows);
  std::vector<Bin> bins;
  bins.reserve(values.size());
  for (const analysis::Frequency& each : values) {
    bins.push_back({each.value, each.value, each.count.value_or(0), each.probability});
  }
  return bins;
}

/// The chance of something that is not a metric. Exact odds are not called certain on the strength
/// of a sum.
Figure chance_figure(const CellRow& row, std::uint64_t count, double probability) {
  const std::optional<std::uint64_t> trials = row.trials();
  if (!trials) return column_figure_of({std::min(probability, std::nextafter(1.0, 0.0))}, true);
  return column_figure_of({.mean = static_cast<double>(count) / static_cast<double>(*trials),
                           .interval = analysis::wilson_interval(count, *trials),
                           .trials = trials},
                          true);
}

/// ", about 6 times in 10".
std::string in_plain_odds(double chance) {
  constexpr double kRare = 0.1;
  constexpr double kTooRareToSay = 1e-9;
  const double from_end = std::min(chance, 1 - chance);
  if (from_end < kTooRareToSay) return {};
  if (from_end >= kRare) {
    return fmt::format(", about {} in 10", grouped_count(std::lround(chance * 10), "time"));
  }
  // To two figures, since the count behind a rare chance is small.
  const double place = std::pow(10.0, std::floor(std::log10(1 / from_end)) - 1);
  return fmt::format(", {}about 1 time in {}", chance > kRare ? "all but " : "",
                     grouped(std::llround(std::round(1 / from_end / place) * place)));
}

class SingleCellView : public View {
 public:
  explicit SingleCellView(const SweepPlan& plan) : plan_(plan), metrics_(plan.metrics()) {}

  std::string text_of(const CellRow& row) override {
    if (!row.ran()) return title_text(plan_) + "\n" + paragraph("Skipped: " + row.reason);
    if (!row.has_figures())
      return title_text(plan_) + "\n" + paragraph(service::given_sentence(plan_.given()->text, ""));
    return title_text(plan_) + fitting(row) + "\n" + headline(row) + chart(row) + chances(row) +
           averages(row) + items(row);
  }

 private:
  static std::string fitting(const CellRow& row) {
    if (!row.given) return {};
    const std::string trials =
        row.trials() ? ": " + grouped_count(row.trials().value_or(0), "trial") : "";
    return paragraph(
        fmt::format("That happens {} of the time{}", figure_of(*row.given, true).text(), trials));
  }

  std::string headline(const CellRow& row) const {
    const std::size_t index = plan_.interest();
    const model::Metric& metric = metrics_[index];
    const analysis::Estimate estimate = estimate_to_show(row, index, metric.is_yes_no());
    const std::string gloss = metric.is_yes_no()
                                  ? in_plain_odds(estimate.mean)
                                  : (metric.unit.empty() ? "" : " " + metric.unit) + " on average";
    return paragraph(fmt::format("{}: {}{}", measure_text(plan_),
                                 figure_of(estimate, metric.is_yes_no()).text(), gloss));
  }

  /// The whole distribution of the metric of interest, if it is a number.
  std::string chart(const CellRow& row) const {
    const model::Metric& metric = metrics_[plan_.interest()];
    if (metric.is_yes_no()) return {};
    const std::vector<Bin> bins = chart_rows(row, plan_.interest());
    if (bins.size() == 1) return {};
    std::vector<Bin> tails = bins;
    double highest = bins.back().probability;
    for (std::size_t i = bins.size() - 1; i-- > 0;) {
      tails[i].count += tails[i + 1].count;
      tails[i].probability += tails[i + 1].probability;
      highest = std::max(highest, bins[i].probability);
    }
    TextTable table({{metric.unit.empty() ? "value" : metric.unit, Align::right},
                     {"chance", Align::right},
                     kMargin,
                     {.width = kBarColumns},
                     {"or more", Align::right},
                     kMargin});
    for (std::size_t i = 0; i < bins.size(); ++i) {
      const Bin& bin = bins[i];
      if (bin.probability <= 0) continue;
      const Figure own = chance_figure(row, bin.count, bin.probability);
      const Figure tail =
          i == 0 ? Figure{} : chance_figure(row, tails[i].count, tails[i].probability);
      table.add({bin.low == bin.high ? std::to_string(bin.low)
                                     : fmt::format("{}{}{}", bin.low,
                                                   bins.front().low < 0 ? " to " : "-", bin.high),
                 own.value, own.margin, bar(bin.probability / highest, kBarColumns), tail.value,
                 tail.margin});
    }
    return "\n" + table.text();
  }

  std::string chances(const CellRow& row) const {
    TextTable table({{}, kValue, kMargin, {}});
    std::string text;
    const auto row_for = [&](std::size_t metric) -> TextTable::Row {
      const analysis::Estimate estimate = estimate_to_show(row, metric, true);
      const Figure figure = column_figure_of(estimate, true);
      return {shortened(metrics_[metric].name, kMostNameColumns), figure.value, figure.margin,
              bar(estimate.mean, kBarColumns)};
    };
    std::vector<std::size_t> endings;
    std::vector<std::size_t> others;
    for (std::size_t i = 0; i < metrics_.size(); ++i) {
      const bool is_ending = metrics_[i].type == model::MetricType::ending;
      if (!metrics_[i].is_yes_no() || (!is_ending && i == plan_.interest())) continue;
      (is_ending ? endings : others).push_back(i);
      table.add(row_for(i));  // so that both sections line up
    }
    if (!endings.empty()) text += "\nHow it ends\n";
    for (const std::size_t metric : endings) text += table.line(row_for(metric));
    if (!others.empty()) text += "\nOther chances\n";
    for (const std::size_t metric : others) text += table.line(row_for(metric));
    return text;
  }

  std::string averages(const CellRow& row) const {
    const auto is_chance = [](const model::Metric& metric) { return metric.is_yes_no(); };
    if (std::all_of(metrics_.begin(), metrics_.end(), is_chance)) return {};
    TextTable table({{},
                     {"average", Align::right},
                     kMargin,
                     {.gap = 1},
                     {"9 times in 10"},
                     {.align = Align::right},
                     {.heading = "spread", .gap = 1}});
    for (std::size_t i = 0; i < metrics_.size(); ++i) {
      if (metrics_[i].is_yes_no()) continue;
      const Figure figure = figure_of(row.estimates[i], false);
      const std::vector<Bin> bins = bins_of(row, i, kSparklineColumns);
      std::vector<double> heights;
      heights.reserve(bins.size());
      for (const Bin& bin : bins) heights.push_back(bin.probability);
      table.add(
          {shortened(metrics_[i].name, kMostNameColumns), figure.value, figure.margin,
           metrics_[i].unit, usual_range(row, i), std::to_string(bins.front().low),
           bins.size() == 1 ? "only" : fmt::format("{} {}", sparkline(heights), bins.back().high)});
    }
    return "\nHow many\n" + table.text();
  }

  std::string items(const CellRow& row) const {
    const std::optional<model::ItemTable>& own = plan_.kind().item_table;
    if (!own) return {};
    std::vector<Column> columns = {{own->item, Align::right}};
    for (const std::string& name : own->columns) columns.push_back({name, Align::right});
    columns.insert(columns.end(), {{own->event, Align::right}, kMargin, {}});
    TextTable table(columns);
    for (const analysis::Frequency& item : row.items()) {
      TextTable::Row entries = {std::to_string(item.value + 1)};
      for (const double known : row.result.items.at(item.value)) {
        entries.push_back(fmt::format("{:g}", known + 0.0));
      }
      const Figure figure = chance_figure(row, item.count.value_or(0), item.probability);
      entries.insert(entries.end(),
                     {figure.value, figure.margin, bar(item.probability, kBarColumns)});
      table.add(std::move(entries));
    }
    return "\n" + own->caption + "\n" + table.text();
  }

  const SweepPlan& plan_;
  std::vector<model::Metric> metrics_;
};

}  // namespace

std::unique_ptr<View> single_cell_view(const SweepPlan& plan) {
  return std::make_unique<SingleCellView>(plan);
}

}  // namespace killdice::sim
