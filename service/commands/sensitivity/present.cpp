#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "service/commands/sensitivity/command.hpp"
#include "service/commands/sensitivity/study.hpp"
#include "service/commands/sweep/summary.hpp"
#include "service/wording/findings.hpp"
#include "service/wording/steps.hpp"
#include "service/wording/terms.hpp"

namespace killdice::service {
namespace {

using analysis::Influence;

/// From this share up, the averages hide that many combinations are foregone conclusions.
constexpr double kMuchSaturated = 0.1;
/// In the order of `Trend`.
constexpr std::array kTrendWords = {"raises it", "lowers it", "no trend"};

/// "76% ±4", or a bound for a share too near the whole to have a figure of its own.
std::string share_words(const analysis::Figure& share) {
  const Figure figure = share_figure(share, 0);
  if (figure.margin.empty() || !figure.value.starts_with('>')) return figure.text();
  return fmt::format("at least {:.0f}%", std::floor(100 * share.interval.low));
}

std::string spread_sentence(const Study& study) {
  if (!study.has_margin()) return {};
  const analysis::Spread& spread = study.spread;
  const std::string margin = study.scale.margin(spread.margin);
  std::string text = fmt::format("Across {}{}, {} ", study.is_sample ? "a sample of " : "",
                                 study.is_of_readings ? "the plausible readings" : "these values",
                                 mention(study.metric, study.style));
  if (study.level(spread.min) == study.level(spread.max)) {
    text += "stays at " + study.level(spread.p50);
    if (spread.margin > 0) text += ", to within " + margin;
  } else {
    text += fmt::format("runs from {} to {}", study.level(spread.min), study.level(spread.max));
    if (spread.p05 > spread.min || spread.p95 < spread.max) {
      text += fmt::format(" ({} to {} in nine combinations of ten)", study.level(spread.p05),
                          study.level(spread.p95));
    }
    if (spread.margin > 0) text += ", each to within " + margin;
  }
  if (study.scenario.exists()) text += "; as the scenario stands it is " + study.scenario_text();
  return text + ".";
}

std::string leader_sentence(const Study& study) {
  const Influence& leader = study.rules.front().influence;
  const std::string metric = mention(study.metric, study.style);
  if (!leader.matters()) {
    return fmt::format("None of the parameters can be seen to move {}.",
                       study.has_margin() ? "it" : metric);
  }
  std::string text = fmt::format(
      "The {} that matters most is {}, which has a hand in {} of {} and moves the average by {}{}",
      study.is_of_readings ? "missing rule" : "parameter",
      mention(study.rules.front().parameter, study.style), share_words(leader.total),
      study.has_margin() ? "that variation" : "the variation in " + metric,
      study.swing(leader).text(), study.scale.unit());
  if (study.rules.size() > 1) {
    const StudiedRule& second = study.rules[1];
    if (second.influence.matters() &&
        second.influence.total.interval.high >= leader.total.interval.low)
      text += fmt::format("; {} may matter as much", mention(second.parameter, study.style));
  }
  return text + ".";
}

std::string study_effort(const Study& study) {
  std::uint64_t all = 1;
  for (const StudiedRule& rule : study.rules) all *= rule.values.size();
  std::string tried = "all " + grouped_count(all, "combination");
  if (study.is_sample) {
    const std::optional<std::uint64_t> sample = count_detail(study.results, "combinations");
    tried = fmt::format("a sample {}from {} combinations",
                        sample ? "of " + grouped(*sample) + " " : "", grouped(all));
  }
  if (!study.trials) return fmt::format("Solved {}.", tried);
  const std::uint64_t fewer = count_detail(study.results, "cut_short").value_or(0);
  return fmt::format(
      "Played {}, {} each{}.", tried, grouped_count(*study.trials, "trial"),
      fewer > 0 ? ", or fewer for " + grouped(fewer) + " that were in no doubt" : "");
}

std::string saturation_sentence(const Study& study) {
  const std::string low = percent_text(study.spread.saturated_interval.low, 0);
  const std::string high = percent_text(study.spread.saturated_interval.high, 0);
  return fmt::format("{} of the combinations{} are foregone conclusions, below 2% or above 98%.",
                     low == high ? low : low + " to " + high, study.is_sample ? " tried" : "");
}

/// The values with the lowest and the highest effect; empty if they cannot be told apart.
std::array<std::string, 2> extremes(const Study& study, const StudiedRule& rule) {
  const Influence& influence = rule.influence;
  std::vector<std::pair<double, std::size_t>> known;
  for (std::size_t step = 0; step < influence.effects.size(); ++step) {
    if (const auto& effect = influence.effects[step]) known.emplace_back(effect->value, step);
  }
  const bool ends_differ = influence.swing_interval.low > 0 || !(study.trials || study.is_sample);
  if (known.empty() || !influence.matters() || !ends_differ) return {};
  const auto [lowest, highest] = std::minmax_element(known.begin(), known.end());
  return {study.short_value(rule.entries[lowest->second]),
          study.short_value(rule.entries[highest->second])};
}

std::string trend_words(const Influence& influence) {
  if (!influence.matters()) return influence.has_no_effect() ? "no effect" : "unclear";
  return influence.trend ? kTrendWords.at(static_cast<std::size_t>(*influence.trend)) : "";
}

WordedTable shares_table(const Study& study) {
  WordedTable table{"Each rule's share of the variation",
                    {{"Rule", true},
                     {"In all"},
                     {"Alone"},
                     {study.change_heading("Swing")},
                     {"More\nof it", true},
                     {"Lowest at", true},
                     {"Highest at", true}}};
  bool any_idle = false;
  bool any_unclear = false;
  for (const StudiedRule& rule : study.rules) {
    const Influence& influence = rule.influence;
    const auto [lowest, highest] = extremes(study, rule);
    table.add({study.style.label(rule.parameter), share_figure(influence.total).text(),
               share_figure(influence.first_order).text(), study.swing(influence).text(),
               trend_words(influence), lowest, highest});
    if (!influence.matters()) (influence.has_no_effect() ? any_idle : any_unclear) = true;
  }
  table.note =
      spaced({"“In all” is a rule's share with its interactions, and “alone” is without them. The "
              "swing is "
              "how far it moves the average.",
              any_idle && study.trials ? "“No effect” is no effect in these trials." : "",
              any_unclear ? "“Unclear” is no effect that can be told from noise." : ""});
  cut_rows(table, kIndicesFile, study.style);
  return table;
}

}  // namespace

Content present_sensitivity(const Results& results, const Style& style) {
  const Study study(results, style);
  Content content{
      .sentence = spaced({spread_sentence(study), leader_sentence(study)}),
      .effort = study_effort(study),
      .figures = {{readings_chart(study)}, {indices_chart(study)}, {rule_effects_chart(study)}},
      .tables = {shares_table(study)}};
  if (const std::string given = results.fact("given"); !given.empty())
    content.sentence = given_sentence(given, content.sentence);
  if (WordedTable steps = steps_table(study); !steps.rows.empty())
    content.tables.push_back(std::move(steps));
  if (study.spread.saturated_share.value_or(0) >= kMuchSaturated)
    content.remarks.push_back(saturation_sentence(study));
  for (const StudiedRule& rule : study.rules) {
    content.mark_varied(rule.parameter.name);
    content.spans[rule.parameter.name] = span_words(rule.values);
  }
  return content;
}

}  // namespace killdice::service
