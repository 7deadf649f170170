#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "service/commands/check/command.hpp"
#include "service/wording/extent.hpp"
#include "service/wording/findings.hpp"
#include "service/wording/numbers.hpp"
#include "service/wording/terms.hpp"

namespace killdice::service {
namespace {

/// A row of check.csv.
struct Judged {
  std::string scenario;
  std::string name;
  /// Its given test and its best play, if it has either: " (given rounds >= 3)".
  std::string terms;
  std::string metric;
  Point found;
  Band bounds;
  std::string wanted;
  std::string verdict;
};

/// Two scenarios may have a chance and a count of the same name, of which the results describe one.
model::Metric judged_metric(const Results& results, const std::string& name, std::size_t row) {
  const model::Metric& known = results.metric(name);
  const auto* chances = results.find_detail<std::string>("chances");
  if (chances == nullptr || row >= chances->size() || ((*chances)[row] == '1') == known.is_yes_no())
    return known;
  return {name, known.is_yes_no() ? model::MetricType::number : model::MetricType::yes_no, name, "",
          ""};
}

std::string terms_in(const Rows& row) {
  std::string terms;
  for (const auto& [column, lead] : {std::pair("given", "given "), {"plan", "by best play: "}}) {
    if (const std::string text = row.text(column); !text.empty())
      terms += (terms.empty() ? "" : "; ") + (lead + text);
  }
  return terms.empty() ? "" : " (" + terms + ")";
}

std::vector<Judged> read_verdicts(const Results& results, const Style& style) {
  std::vector<Judged> all;
  for (const auto row = results.table(kCheckFile); row->next();) {
    const model::Metric metric = judged_metric(results, row->text("metric"), all.size());
    const Band bounds = bounds_in(*row);
    const std::string verdict = row->text("verdict");
    Point found = point_of(read_estimate(*row, row->count("trials")), metric.is_yes_no());
    found.tone = verdict == "pass" ? Tone::good : verdict == "fail" ? Tone::bad : Tone::unsure;
    all.push_back({row->text("scenario"), row->text("name"),
                   style.labelled(results, terms_in(*row)), style.heading(metric), std::move(found),
                   bounds, bounds_text(metric, bounds.low, bounds.high), verdict});
  }
  if (all.empty()) throw DamagedResults("check.csv has no rows");
  return all;
}

/// One for each scenario.
std::vector<WordedTable> verdict_tables(const std::vector<Judged>& all, const Style& style) {
  WordedTable whole{
      .columns = {
          {"Verdict", true}, {"Metric", true}, {"Found"}, {"Bounds"}, {"Expectation", true}}};
  for (const Judged& row : all)
    whole.add({row.verdict, row.metric, row.found.text, row.wanted, row.name + row.terms});
  cut_rows(whole, kCheckFile, style);
  std::vector<WordedTable> tables;
  for (std::size_t i = 0; i < whole.rows.size(); ++i) {
    if (i == 0 || all[i].scenario != all[i - 1].scenario)
      tables.push_back({"The verdicts on " + all[i].scenario, whole.columns});
    tables.back().rows.push_back(std::move(whole.rows[i]));
  }
  if (!tables.empty()) tables.back().note = whole.note;
  return tables;
}

Chart verdicts_chart(std::vector<Judged> all, bool has_one_scenario) {
  constexpr double kSpareWidth = 0.08;
  Chart chart{.name = kVerdictsFigure,
              .title = "Each expectation against its bounds",
              .caption =
                  "Each row has a scale of its own. It passes if its whole interval is in its "
                  "bounds."};
  if (all.size() > kMostDrawnRows) {
    chart.caption += fmt::format(" These are {} of {}, with any that did not pass first.",
                                 kMostDrawnRows, grouped(all.size()));
    std::stable_partition(all.begin(), all.end(),
                          [](const Judged& row) { return row.found.tone != Tone::good; });
    all.resize(kMostDrawnRows);
  }
  Intervals drawing{{}, {.low = -kSpareWidth, .high = 1 + kSpareWidth, .hidden = true}};
  for (const Judged& row : all) {
    const Point& found = row.found;
    Extent own;
    own.add({found.value, found.low, found.high, row.bounds.low, row.bounds.high});
    drawing.scales.push_back(own.high() > own.low() ? Band{own.low(), own.high()}
                                                    : Band{own.low() - 0.5, own.low() + 0.5});
    drawing.rows.steps.push_back({has_one_scenario ? row.name : row.scenario + ":\n" + row.name});
    drawing.points.push_back({found.value, found.low, found.high,
                              fmt::format("{}: {} ({})", found.text, row.verdict, row.wanted),
                              found.brief, found.tone});
    drawing.bands.push_back(row.bounds);
  }
  chart.panels.push_back({std::move(drawing)});
  chart.keys = keys_in_use(chart, {{Tone::band, "Bounds"},
                                   {Tone::good, "Pass"},
                                   {Tone::unsure, "Unsure"},
                                   {Tone::bad, "Fail"}});
  return chart;
}

std::string check_effort(const Results& results) {
  if (results.is_exact) return {};
  return spaced({results.trials ? fmt::format("From {} of each expectation.",
                                              grouped_count(*results.trials, "trial"))
                                : "",
                 "The intervals hold jointly at 95%."});
}

}  // namespace

Content present_check(const Results& results, const Style& style) {
  const std::vector<Judged> all = read_verdicts(results, style);
  const std::string& first = all.front().scenario;
  const bool has_one_scenario =
      std::all_of(all.begin(), all.end(), [&](const Judged& row) { return row.scenario == first; });
  // The sentence keeps its names, since it quotes the designer's own words.
  return {.sentence = results.sentence,
          .effort = check_effort(results),
          .figures = {{verdicts_chart(all, has_one_scenario)}},
          .tables = verdict_tables(all, style),
          .whose_rules = fmt::format(
              "The values are those of {}, before any expectation changes them.", first),
          .has_one_setting = has_one_scenario};
}

}  // namespace killdice::service
