#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <utility>

#include "service/commands/price/command.hpp"
#include "service/commands/price/inquiry.hpp"
#include "service/wording/findings.hpp"
#include "service/wording/pair_map.hpp"
#include "service/wording/terms.hpp"

namespace killdice::service {
namespace {

/// In words, by our unit and theirs.
using Scores = std::map<std::pair<std::string, std::string>, std::string>;

/// A row's price or worth. One that was given, and not fitted, has no margin and is often whole.
Figure price_in(const Results& results, const Rows& row, const std::string& column) {
  const analysis::Estimate price = read_estimate(row, std::nullopt, column, column);
  if (!price.exists()) return {};
  Figure figure =
      price_figure(price.mean, price.interval.value_or(analysis::Interval{price.mean, price.mean}),
                   results.detail<double>("budget"));
  if (figure.margin.empty() && is_whole(price)) figure.value = decimal_text(price.mean, 0);
  return figure;
}

std::string score_meaning(const Results& results, const Style& style) {
  const model::Metric& metric = results.metric();
  const double target = results.detail<double>("target");
  const std::string name = mention(metric, style);
  const std::string even =
      metric.is_yes_no() ? fmt::format("{:g}%", 100 * target) : model::to_text(target);
  return fmt::format(
      "A score is {}, with the whole units that the budget buys and each pair taken both ways "
      "round. Even is {}.",
      metric.is_yes_no() ? "a unit's share of " + name + ", leaving out draws"
                         : fmt::format("{} plus half a unit's lead in {}", even, name),
      even);
}

void drop_empty_columns(WordedTable& table) {
  for (auto column = std::ssize(table.columns); column-- > 0;) {
    const auto is_empty = [&](const WordedRow& row) { return row.entries[column].empty(); };
    if (!std::all_of(table.rows.begin(), table.rows.end(), is_empty)) continue;
    table.columns.erase(table.columns.begin() + column);
    for (WordedRow& row : table.rows) row.entries.erase(row.entries.begin() + column);
  }
}

WordedTable prices_table(const Results& results, const Scores& scores, const Style& style) {
  WordedTable table{"The prices",
                    {{"Unit", true},
                     {"Price"},
                     {"Buys"},
                     {"Worth"},
                     {"Best against", true},
                     {"Score"},
                     {"Worst against", true},
                     {"Score"}},
                    {},
                    spaced({"A unit's worth is its price if fractions of it could be bought.",
                            scores.empty() ? "" : score_meaning(results, style)})};
  const bool yes_no = results.metric().is_yes_no();
  for (const auto row = results.table(kPricesFile); row->next();) {
    std::vector<std::string> entries = {
        row->text("unit"), row->figure("price") ? price_in(results, *row, "price").text() : "none",
        row->text("count"), price_in(results, *row, "worth").value};
    for (const std::string end : {"best", "worst"}) {
      const std::string rival = row->text(end + "_against");
      const std::optional<double> mean = row->figure(end + "_estimate");
      const auto score = scores.find({row->text("unit"), rival});
      const std::string rough = mean ? card_text(*mean, yes_no) + (yes_no ? "%" : "") : "";
      entries.insert(entries.end(), {rival, score != scores.end() ? score->second : rough});
    }
    table.add(std::move(entries));
  }
  drop_empty_columns(table);
  cut_rows(table, kPricesFile, style);
  return table;
}

Chart prices_chart(const Results& results) {
  Bars bars{{}, {"Points each", false, 0}, {{}}};
  std::size_t units = 0;
  for (const auto row = results.table(kPricesFile); row->next();) {
    if (++units > kMostDrawnRows) continue;
    Point price = point_of(read_estimate(*row, std::nullopt, "price", "price"), false);
    const Figure figure = price_in(results, *row, "price");
    price.text = figure.value.empty() ? "none" : figure.text();
    price.brief = figure.value;
    bars.rows.steps.push_back({row->text("unit")});
    bars.series.front().points.push_back(std::move(price));
  }
  return {.name = kPricesFigure,
          .title = "What each unit should cost",
          .panels = {{std::move(bars)}},
          .caption = spaced(
              {"Equal budgets at these prices come nearest to an even fight over all the pairs.",
               units > kMostDrawnRows
                   ? fmt::format("These are the first {} of {} units.", kMostDrawnRows, units)
                   : ""})};
}

std::vector<Step> priced_units(const Results& results) {
  std::vector<Step> units;
  for (const auto row = results.table(kPricesFile); row->next();) {
    if (row->figure("price")) units.push_back({row->text("unit")});
  }
  if (units.empty()) throw DamagedResults("prices.csv has no price");
  return units;
}

std::string price_effort(const Results& results) {
  const auto* trials = results.find_detail<double>("trials");
  if (results.is_exact || trials == nullptr) return {};
  return fmt::format("It took {} trials, and the figures are from fresh ones.",
                     rounded_count(*trials));
}

}  // namespace

Content present_price(const Results& results, const Style& style) {
  const model::Metric& metric = results.metric();
  const std::vector<Step> units = priced_units(results);
  PairMap map(metric, {"Ours", units}, {"Theirs", units});
  WordedTable pairs{"Each pair at these prices",
                    {{"Ours", true},
                     {"Theirs", true},
                     {style.mean_heading(metric)},
                     {"Our score, both ways round"}},
                    {},
                    {},
                    true};
  Scores scores;
  for (const auto row = results.table(kPricedPairsFile); row->next();) {
    const std::pair names(row->text("ours"), row->text("theirs"));
    const analysis::Estimate found = read_estimate(*row, row->count("trials"));
    const analysis::Estimate scored = read_estimate(*row, found.trials, "score", "score");
    const std::string score =
        scored.exists() ? plain_figure_of(scored, metric.is_yes_no()).text() : "";
    if (scored.exists()) scores[names] = score;
    map.add(names.first, names.second, found);
    pairs.add({row->text("our_count") + " " + names.first,
               row->text("their_count") + " " + names.second,
               plain_figure_of(found, metric.is_yes_no()).text(), score});
  }

  Content content{.sentence = style.sentence(results),
                  .effort = price_effort(results),
                  .figures = {{prices_chart(results)}},
                  .tables = {prices_table(results, scores, style)}};
  for (const std::string& name : results.detail<std::vector<std::string>>("varied"))
    content.mark_varied(name);
  if (pairs.rows.empty()) return content;
  if (!scores.empty()) pairs.note = score_meaning(results, style);
  drop_empty_columns(pairs);
  style.cut(pairs, kPricedPairsFile);
  content.tables.push_back(std::move(pairs));
  content.figures.push_back({map.chart(kPricedPairsFigure,
                                       "Each side has as many whole units as the budget buys. A "
                                       "pair is even when its two squares match.",
                                       style)});
  return content;
}

}  // namespace killdice::service
