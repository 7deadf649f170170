#include <fmt/core.h>

#include <algorithm>

#include "service/commands/sweep/summary.hpp"
#include "service/wording/numbers.hpp"
#include "sim/sweep/view.hpp"
#include "sim/terminal/table.hpp"

namespace killdice::sim {
namespace {

using service::Bin;
using service::chance_of;
using service::column_figure_of;
using service::Figure;
using service::figure_of;

constexpr std::size_t kBarColumns = 30;
constexpr std::size_t kSparklineColumns = 20;
constexpr std::size_t kChartRows = 25;
constexpr std::size_t kMostNameColumns = 40;
const Column kValue{.align = Align::right};
const Column kMargin{.gap = 1};

Figure chance_figure(const CellRow& row, const Bin& bin) {
  return column_figure_of(chance_of(row, bin), true);
}

class SingleCellView : public View {
 public:
  explicit SingleCellView(const SweepPlan& plan) : plan_(plan), metrics_(plan.metrics()) {}

  std::string text_of(const CellRow& row) override {
    if (!row.ran()) return title_text(plan_) + "\n" + paragraph("Skipped: " + row.reason);
    if (!row.has_figures())
      return title_text(plan_) + "\n" + paragraph(service::given_sentence(plan_.given()->text, ""));
    const std::string fitting = row.given ? paragraph(service::fitting_text(row)) : "";
    return title_text(plan_) + fitting + "\n" + headline(row) + chart(row) + chances(row) +
           averages(row) + items(row);
  }

 private:
  std::string headline(const CellRow& row) const {
    const std::size_t index = plan_.interest();
    const model::Metric& metric = metrics_[index];
    const analysis::Estimate estimate = estimate_to_show(row, index, metric.is_yes_no());
    std::string gloss = service::gloss_of(metric, estimate.mean);
    if (!gloss.empty()) gloss.insert(0, metric.is_yes_no() ? ", " : " ");
    return paragraph(fmt::format("{}: {}{}", measure_text(plan_),
                                 figure_of(estimate, metric.is_yes_no()).text(), gloss));
  }

  /// The whole distribution of the metric of interest, if it is a number.
  std::string chart(const CellRow& row) const {
    const model::Metric& metric = metrics_[plan_.interest()];
    if (metric.is_yes_no()) return {};
    const std::vector<Bin> bins = service::chart_bins(row, plan_.interest(), kChartRows);
    if (bins.size() == 1) return {};
    const std::vector<Bin> tails = service::tails_of(bins);
    double highest = 0;
    for (const Bin& bin : bins) highest = std::max(highest, bin.probability);
    TextTable table({{metric.unit.empty() ? "value" : metric.unit, Align::right},
                     {"chance", Align::right},
                     kMargin,
                     {.width = kBarColumns},
                     {"or more", Align::right},
                     kMargin});
    for (std::size_t i = 0; i < bins.size(); ++i) {
      const Bin& bin = bins[i];
      if (bin.probability <= 0) continue;
      const Figure own = chance_figure(row, bin);
      const Figure tail = i == 0 ? Figure{} : chance_figure(row, tails[i]);
      table.add({service::bin_label(bin, bins), own.value, own.margin,
                 bar(bin.probability / highest, kBarColumns), tail.value, tail.margin});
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
      const std::vector<Bin> bins = service::even_bins(row, i, kSparklineColumns);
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
      const Figure figure = chance_figure(row, service::bin_of(item));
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
