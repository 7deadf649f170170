#include "service/commands/sensitivity/study.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <utility>

#include "analysis/verdict.hpp"
#include "model/display.hpp"
#include "service/wording/findings.hpp"

namespace killdice::service {
namespace {

std::vector<StudiedRule> read_studied_rules(const Results& results, const Style& style) {
  std::vector<StudiedRule> rules;
  std::map<std::string, std::size_t> places;
  for (const auto row = results.table(kIndicesFile); row->next();) {
    places[row->text("parameter")] = rules.size();
    analysis::Influence influence{
        .first_order = read_figure(*row, "first_order", "first_order").value_or(analysis::Figure{}),
        .total = read_figure(*row, "total", "total").value_or(analysis::Figure{}),
        .swing = row->number("swing")};
    influence.swing_interval = row->interval("swing_low", "swing_high")
                                   .value_or(analysis::Interval{influence.swing, influence.swing});
    const auto* trend = std::find(kMonotone.begin(), kMonotone.end(), row->text("monotone"));
    if (trend != kMonotone.end())
      influence.trend = static_cast<analysis::Trend>(trend - kMonotone.begin());
    rules.push_back({results.parameter(row->text("parameter")), {}, {}, std::move(influence)});
  }
  if (rules.empty()) throw DamagedResults("sensitivity.csv has no rows");
  for (const auto row = results.table(kEffectsFile); row->next();) {
    const auto place = places.find(row->text("parameter"));
    if (place == places.end())
      throw DamagedResults("sensitivity.csv has no " + row->text("parameter"));
    StudiedRule& rule = rules[place->second];
    rule.values.push_back(row->value("value"));
    rule.entries.push_back(value_entry(*row, "value", style));
    rule.influence.effects.push_back(read_figure(*row, "mean", "ci"));
  }
  for (const StudiedRule& rule : rules) {
    if (rule.values.empty()) throw DamagedResults("effects.csv has no " + rule.parameter.name);
  }
  return rules;
}

}  // namespace

std::optional<analysis::Figure> read_figure(const Rows& row, const std::string& column,
                                            const std::string& stem) {
  const analysis::Estimate found = read_estimate(row, std::nullopt, column, stem);
  if (!found.exists() || !found.interval) return std::nullopt;
  return analysis::Figure{found.mean, *found.interval};
}

Figure share_figure(const analysis::Figure& share, int decimals) {
  const double arm = share.longer_arm() > analysis::kRounding ? share.longer_arm() : 0;
  // A share that was clamped to 0 or 1 is only near it.
  const double doubt = std::min(arm, analysis::kRounding);
  return {percent_text(std::clamp(share.value, doubt, 1 - doubt), decimals),
          margin_text(100 * arm, decimals)};
}

Study::Study(const Results& found, const Style& wanted)
    : results(found),
      style(wanted),
      metric(results.metric()),
      scale(metric.is_yes_no(), 1),
      is_of_readings(results.find_detail<std::string>("varied") != nullptr),
      is_sample(results.detail<std::string>("method") != "grid"),
      rules(read_studied_rules(results, style)) {
  const auto row = results.table(kReadingsFile);
  if (!row->next()) throw DamagedResults("readings.csv has no rows");
  trials = row->count("trials");
  spread = {row->number("min"), row->number("p05"), row->number("p50"), row->number("p95"),
            row->number("max")};
  spread.margin = row->figure("margin").value_or(kNone);
  if (const auto interval = row->interval("saturated_low", "saturated_high")) {
    spread.saturated_share = row->figure("saturated_share");
    spread.saturated_interval = *interval;
  }
  scenario = read_estimate(*row, row->count("scenario_trials"), "scenario", "scenario");
}

std::string Study::level(double mean) const {
  // Dice cannot show that something never happens, or always does.
  if (!metric.is_yes_no() || !trials || (mean > 0 && mean < 1)) return scale.level(mean);
  const analysis::Interval interval = analysis::wilson_interval(mean > 0 ? *trials : 0, *trials);
  return figure_of({mean, {}, interval, trials}, true).value;
}

std::string Study::scenario_text() const {
  if (!scenario.exists()) return {};
  return scenario.trials ? figure_of(scenario, metric.is_yes_no()).text()
                         : scale.level(scenario.mean);
}

Figure Study::swing(const analysis::Influence& influence) const {
  return scale.size(influence.swing, influence.swing_interval.longer_arm(influence.swing));
}

std::string Study::change_heading(const std::string& what) const {
  const std::string unit = metric.is_yes_no() ? "points" : metric.unit;
  return unit.empty() ? what : what + "\n(" + unit + ")";
}

std::string Study::short_value(const std::string& entry) const {
  constexpr std::size_t kTerminalColumns = 14;
  return style.names ? model::shortened(entry, kTerminalColumns) : entry;
}

bool Study::has_margin() const { return !std::isnan(spread.margin); }

}  // namespace killdice::service
