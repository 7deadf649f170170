#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <utility>

#include "service/commands/sweep/cell_figures.hpp"
#include "service/commands/sweep/distribution_charts.hpp"
#include "service/commands/sweep/parts.hpp"
#include "service/logs/present.hpp"
#include "service/wording/numbers.hpp"
#include "service/wording/terms.hpp"

namespace killdice::service {
namespace {

constexpr int kMostValueRows = 25;
constexpr int kMostSpreadColumns = 20;

using Metrics = std::vector<const model::Metric*>;

/// From the lowest value to the highest.
std::vector<Bin> at_most_bins(const std::vector<ValueChance>& values, int most) {
  const int low = values.front().value;
  const int high = values.back().value;
  return even_bins(values, low, high, (high - low) / most + 1);
}

class OneCell {
 public:
  OneCell(const Swept& swept, const Style& style)
      : results_(swept.results()), means_(swept.means()), style_(style) {
    Metrics all;
    for (const model::Metric& metric : results_.metrics) {
      all.push_back(&metric);
      const bool is_ending = metric.type == model::MetricType::ending;
      (is_ending ? endings_ : metric.is_yes_no() ? chances_ : counts_).push_back(&metric);
    }
    found_ = std::move(swept.read({0}, all).at(0));
  }

  std::string sentence() const {
    const MetricInCell& own = of(results_.metric());
    return run_sentence(results_.metric(), own.estimate, own.span);
  }

  std::vector<WordedTable> tables() const {
    return {values_table(), chances_table("Chances", chances_),
            chances_table("How it ends", endings_), counts_table()};
  }

  std::vector<std::vector<Chart>> figures(std::vector<Chart> scenery) const {
    Metrics left = counts_;
    const auto take = [&](const Metrics& wanted, bool folded) {
      std::vector<Chart> charts;
      for (const model::Metric* metric : wanted) {
        const bool tells = of(*metric).values.size() > 1 || metric == &results_.metric();
        if (std::erase(left, metric) == 0 || !tells) continue;
        charts.push_back(distribution_chart(*metric, of(*metric), means_, style_));
        charts.back().folded = folded;
      }
      return charts;
    };
    std::vector<std::vector<Chart>> groups = {endings_charts(), std::move(scenery)};
    if (!results_.metric().is_yes_no()) {
      std::swap(groups[0], groups[1]);
      groups.insert(groups.begin(), take({&results_.metric()}, false));
    }
    groups.push_back(take(chief_counts(results_.metrics), false));
    groups.push_back(take(counts_, true));
    return groups;
  }

 private:
  const MetricInCell& of(const model::Metric& metric) const { return found_.at(metric.name); }

  /// The whole distribution of the metric of interest, if that is a count which varies.
  WordedTable values_table() const {
    const model::Metric& metric = results_.metric();
    const MetricInCell& own = of(metric);
    if (metric.is_yes_no() || own.values.size() == 1) return {};
    std::vector<Bin> bins;
    if (std::ssize(own.values) > kMostValueRows) {
      bins = at_most_bins(own.values, kMostValueRows);
    } else {
      for (const ValueChance& each : own.values)
        bins.push_back({each.value, each.value, each.probability, each.at_least});
    }
    double highest = 0;
    for (const Bin& bin : bins) highest = std::max(highest, bin.probability);
    const auto text_of = [&](double chance) {
      return column_figure_of(chance_in(chance, own.estimate.trials, false), true).text();
    };
    WordedTable table{.title = "The chance of each value",
                      .columns = {{style_.heading(metric)}, {"Or more"}, {"Exactly"}},
                      .folded = style_.figures};
    for (const Bin& bin : bins) {
      if (bin.probability <= 0) continue;
      table.add(
          {bin.text(), table.rows.empty() ? "" : text_of(bin.at_least), text_of(bin.probability)});
      table.rows.back().bar = bin.probability / highest;
    }
    return table;
  }

  WordedTable chances_table(std::string title, const Metrics& metrics) const {
    WordedTable table{std::move(title), {{"", true}, {}, {"", true}}};
    for (const model::Metric* metric : metrics) {
      const analysis::Estimate& estimate = of(*metric).estimate;
      table.add({style_.heading(*metric), figure_of(estimate, true).text(),
                 gloss_of(*metric, estimate.mean)});
      table.rows.back().bar = estimate.mean;
    }
    return table;
  }

  WordedTable counts_table() const {
    WordedTable table{"How many",
                      {{"", true}, {"Average"}, {"Median"}, {"9 times in 10"}, {"In all"}}};
    for (const model::Metric* metric : counts_) {
      const MetricInCell& own = of(*metric);
      const std::string heading = with_unit(style_.label(*metric), metric->unit);
      const std::string median = std::to_string(own.median);
      if (own.values.size() == 1) {
        table.add({heading, plain_figure_of(own.estimate, false).text(), "", "",
                   results_.is_exact ? "always " + median : median + " in every trial"});
        continue;
      }
      table.add({heading, figure_of(own.estimate, false).text(), median, own.span.text(),
                 UsualSpan{own.values.front().value, own.values.back().value}.text()});
      for (const Bin& bin : at_most_bins(own.values, kMostSpreadColumns))
        table.rows.back().spread.push_back(bin.probability);
    }
    return table;
  }

  /// A bar for each way to end, and then one for each other yes/no metric.
  std::vector<Chart> endings_charts() const {
    const bool is_mixed = !endings_.empty() && !chances_.empty();
    Bars bars{{}, {"Chance", true, 0, 1}, {Series{}}};
    for (const Metrics* metrics : {&endings_, &chances_}) {
      for (const model::Metric* metric : *metrics) {
        bars.rows.steps.push_back({style_.label(*metric)});
        Point& point = bars.series[0].points.emplace_back(point_of(of(*metric).estimate, true));
        if (is_mixed && metrics == &chances_) point.tone = Tone::other;
      }
    }
    if (bars.rows.steps.empty()) return {};
    Chart chart{
        kEndings, endings_.empty() ? "How it ends" : "How the fights end", {{std::move(bars)}}};
    if (is_mixed)
      chart.keys = {{Tone::plain, "Endings, which add up to 100%"}, {Tone::other, "Other chances"}};
    chart.caption = "Each bar is a chance.";
    if (!results_.is_exact)
      chart.caption += " The line at its end is the 95% interval, often too short to see.";
    return {std::move(chart)};
  }

  const Results& results_;
  const CellMeans& means_;
  const Style& style_;
  Metrics endings_;
  Metrics chances_;
  Metrics counts_;
  std::map<std::string, MetricInCell> found_;
};

WordedTable items_table(const Swept& swept, const Style& style) {
  const std::vector<Item> items = items_in(swept, 0);
  if (items.empty()) return {};
  const model::ItemTable& declared = swept.results().built_in->item_table.value();
  WordedTable table{
      .title = declared.caption, .columns = {{declared.item}}, .folded = style.figures};
  for (const std::string& name : declared.columns) table.columns.push_back({name});
  table.columns.push_back({declared.event});
  for (const Item& item : items) {
    WordedRow row{.entries = {std::to_string(table.rows.size() + 1)}, .bar = item.chance.mean};
    for (const double known : item.known) row.entries.push_back(fmt::format("{:g}", known + 0.0));
    row.entries.push_back(column_figure_of(item.chance, true).text());
    table.rows.push_back(std::move(row));
  }
  return table;
}

/// How often a trial fits the given test.
std::string fitting_text(const Results& results, std::optional<std::uint64_t> fitting) {
  const auto row = results.table("cells.csv");
  if (!row->next()) return {};
  const double share = row->number("given");
  const analysis::Estimate chance = chance_in(share, row->count("trials"), share == 1);
  return fmt::format("The given test is met {} of the time{}.", figure_of(chance, true).text(),
                     fitting ? ": " + grouped_count(*fitting, "trial") : "");
}

}  // namespace

std::vector<Item> items_in(const Swept& swept, std::size_t cell) {
  const model::Kind* const kind = swept.results().built_in;
  if (kind == nullptr || !kind->item_table) return {};
  std::vector<Item> items;
  const auto trials = swept.means().estimate(cell).value().trials;
  const auto row = swept.results().table(kind->item_table->name + ".csv");
  // No earlier cell has any rows.
  while (row->next() && row->count("cell") == cell + 1) {
    Item& item = items.emplace_back(Item{{}, chance_in(row->number("probability"), trials, false)});
    for (const std::string& name : kind->item_table->columns)
      item.known.push_back(row->number(name));
  }
  return items;
}

void add_one_cell(const Swept& swept, const Style& style, std::vector<Chart> scenery,
                  Content& content) {
  const OneCell cell(swept, style);
  content.sentence = cell.sentence();
  content.tables = cell.tables();
  content.tables.push_back(items_table(swept, style));
  std::erase_if(content.tables, [](const WordedTable& table) { return table.rows.empty(); });
  if (style.figures) content.figures = cell.figures(std::move(scenery));
  add_timeline(swept.results(), {{"", swept.means().most_trials()}}, style, content);
  add_tallies(swept.results(), {{"", swept.means().most_trials()}}, style, content);
  if (!swept.results().fact("given").empty())
    content.remarks.push_back(fitting_text(swept.results(), swept.means().most_trials()));
}

}  // namespace killdice::service
