#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "analysis/compare.hpp"
#include "formats/names.hpp"
#include "service/commands/compare/command.hpp"
#include "service/commands/sweep/summary.hpp"
#include "service/logs/present.hpp"
#include "service/wording/extent.hpp"
#include "service/wording/findings.hpp"
#include "service/wording/scale.hpp"
#include "service/wording/terms.hpp"

namespace killdice::service {
namespace {

using analysis::Difference;

std::vector<Difference> read_differences(const Results& results) {
  std::vector<Difference> all;
  for (const auto row = results.table(kCompareFile); row->next();) {
    all.push_back({results.metric(row->text("metric")),
                   read_estimate(*row, row->count("a_trials"), "a", "a"),
                   read_estimate(*row, row->count("b_trials"), "b", "b"),
                   row->figure("difference").value_or(kNone), row->interval("ci_low", "ci_high"),
                   row->text("differs") == "yes"});
  }
  return all;
}

Scale scale_of(const Difference& row) {
  return {row.metric.is_yes_no(), percent_decimals(std::min(row.a.trials, row.b.trials))};
}

std::string range_text(const Difference& row, const analysis::Interval& interval) {
  const Scale scale = scale_of(row);
  return scale.change(interval.low) + " to " + scale.change(interval.high);
}

/// b minus a with its margin, or a range if its sign is in doubt.
std::string difference_text(const Difference& row) {
  if (row.a.trials && !row.interval) return "unclear";
  const double arm = row.a.trials ? row.interval->longer_arm(row.difference) : 0;
  if (row.a.trials && arm >= std::abs(row.difference)) return range_text(row, *row.interval);
  Figure size = scale_of(row).size(row.difference, arm);
  // That of two whole averages is whole too.
  if (!row.metric.is_yes_no() && is_whole(row.a) && is_whole(row.b))
    size.value = decimal_text(std::abs(row.difference), 0);
  return (size.value == "0" ? "" : row.difference > 0 ? "+" : "-") + size.text();
}

std::string measure_sentence(const Difference& row, const Style& style) {
  const Scale scale = scale_of(row);
  const std::string metric = mention(row.metric, style);
  const auto level = [&](const analysis::Estimate& side) {
    return figure_of(side, row.metric.is_yes_no()).text();
  };
  if (row.differs) {
    const double margin =
        row.a.trials && row.interval ? row.interval->longer_arm(row.difference) : 0;
    return fmt::format("{} is {}{} {} in b than in a: {} against {}.", metric,
                       scale.size(row.difference, margin).text(), scale.unit(),
                       row.difference > 0 ? "higher" : "lower", level(row.b), level(row.a));
  }
  if (!row.a.trials) return fmt::format("{} is {} in both.", metric, level(row.a));
  if (!row.interval) return fmt::format("One trial cannot show a change in {}.", metric);
  return fmt::format("No change in {} can be told from the luck of the dice: it could be {}{}.",
                     metric, range_text(row, *row.interval), scale.unit());
}

/// What became of the metric of interest, and how many others differ.
std::string compare_sentence(const Results& results, const std::vector<Difference>& all,
                             const Style& style) {
  const auto chief = std::find_if(all.begin(), all.end(), [&](const Difference& row) {
    return row.metric.name == results.interest;
  });
  if (chief == all.end()) throw DamagedResults("compare.csv has no " + results.interest);
  const auto others = std::count_if(all.begin(), all.end(), [&](const Difference& row) {
    return row.differs && &row != &*chief;
  });
  const std::string sentence =
      spaced({measure_sentence(*chief, style),
              others == 0 ? "No other metric differs."
                          : fmt::format("{} of the other {} metrics {}.", others, all.size() - 1,
                                        others == 1 ? "differs" : "differ")});
  const std::string given = results.fact("given");
  return given.empty() ? sentence : given_sentence(given, sentence);
}

/// All that tells the two apart. Parameters are matched by name, in any spelling.
WordedTable sides_table(const Results& results, const Style& style) {
  constexpr std::string_view kOfB = " in b";
  WordedTable table{"The two scenarios", {{"Rule", true}, {"A", true}, {"B", true}}};
  table.note = fmt::format("A is {}, and B is {}.", in_quotes(results.detail<std::string>("a")),
                           in_quotes(results.detail<std::string>("b")));
  const auto* rules = results.find_detail<std::vector<std::string>>("rules");
  if (rules != nullptr && rules->size() == 2) table.add({"Rules", rules->front(), rules->back()});
  std::vector<model::Parameter> of_a;
  for (const UsedParameter& used : results.parameters) of_a.push_back(used.declared);
  const model::SharedKind kind = model::Kind::declare({"a", "", of_a, {}, {}});
  const auto words = [&](const std::string& value) {
    if (style.names) return value;
    return value == "true" || value == "false" ? value_words(value == "true") : value_words(value);
  };
  for (const auto& [key, b] : results.facts) {
    if (!key.ends_with(kOfB)) continue;
    const std::string name = key.substr(0, key.size() - kOfB.size());
    const std::optional<std::size_t> place = formats::match_parameter(*kind, name);
    std::string a = place ? model::to_text(of_a[*place].default_value) : "–";
    if (name.starts_with(kCostFact) && !results.fact(name).empty()) a = results.fact(name);
    if (const std::string list = results.fact(std::string(kArmyFact) + name); !list.empty())
      a = list;
    if (a != b) table.add({place ? style.heading(of_a[*place]) : name, words(a), words(b)});
  }
  const auto* cells = results.find_detail<std::vector<std::string>>("cells");
  for (std::size_t at = 0; cells != nullptr && at + 2 < cells->size(); at += 3)
    table.add({(*cells)[at], words((*cells)[at + 1]), words((*cells)[at + 2])});
  return table;
}

WordedTable differences_table(const std::vector<Difference>& all, const Style& style) {
  WordedTable table{"Every metric",
                    {{"Metric", true}, {"A"}, {"B"}, {"B minus A"}, {"Differs", true}},
                    {},
                    "Chances differ by percentage points."};
  for (const Difference& row : all) {
    const bool yes_no = row.metric.is_yes_no();
    table.add({style.heading(row.metric), plain_figure_of(row.a, yes_no).text(),
               plain_figure_of(row.b, yes_no).text(), difference_text(row),
               row.differs ? "yes" : "no"});
  }
  cut_rows(table, kCompareFile, style);
  return table;
}

/// Chances and averages have a panel each, as their units differ.
Chart differences_chart(const std::vector<Difference>& all, bool is_exact, const Style& style) {
  constexpr double kInPoints = 100;
  Chart chart{
      .name = kDifferencesFigure,
      .title = "What changes from A to B",
      .caption = spaced({"To the right of the line, B has more than A.",
                         is_exact ? "" : "The intervals hold all together, 95 times in 100."})};
  for (const bool chances : {true, false}) {
    const double unit = chances ? kInPoints : 1;
    Intervals panel{{}, {}, {}, {}, 0};
    for (const Difference& row : all) {
      if (row.metric.is_yes_no() != chances) continue;
      const analysis::Interval ends = row.interval.value_or(analysis::Interval{kNone, kNone});
      panel.rows.steps.push_back({style.heading(row.metric)});
      panel.points.push_back({unit * row.difference, unit * ends.low, unit * ends.high,
                              difference_text(row), "", row.differs ? Tone::good : Tone::unsure});
    }
    if (panel.points.empty()) continue;
    Extent extent;
    extent.add(panel.points);
    extent.add({-extent.low(), -extent.high(), 0});
    panel.axis = extent.axis(
        chances ? "B minus A, percentage points" : "B minus A, each in its own unit", false);
    chart.panels.push_back({std::move(panel)});
  }
  chart.keys = keys_in_use(chart, {{Tone::good, "Differs"}, {Tone::unsure, "No difference shown"}});
  return chart;
}

std::string compare_effort(const Results& results, const Difference& row) {
  if (!row.a.trials || !row.b.trials) return {};
  return fmt::format("{} {} of A and {} of B. The intervals hold jointly at 95%.",
                     results.fact("given").empty() ? "Played" : "Counted",
                     grouped_count(*row.a.trials, "trial"), grouped(*row.b.trials));
}

}  // namespace

Content present_compare(const Results& results, const Style& style) {
  const std::vector<Difference> all = read_differences(results);
  Content content{.sentence = compare_sentence(results, all, style),
                  .effort = compare_effort(results, all.front()),
                  .setting = {sides_table(results, style)},
                  .figures = {{differences_chart(all, results.is_exact, style)}},
                  .tables = {differences_table(all, style)},
                  .whose_rules = "The values are A's."};
  const std::vector<LoggedCell> sides = {{"A", all.front().a.trials}, {"B", all.front().b.trials}};
  add_timeline(results, sides, style, content);
  add_tallies(results, sides, style, content);
  return content;
}

}  // namespace killdice::service
