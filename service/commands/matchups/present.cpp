#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <sstream>
#include <utility>

#include "service/commands/matchups/command.hpp"
#include "service/commands/matchups/inquiry.hpp"
#include "service/wording/extent.hpp"
#include "service/wording/findings.hpp"
#include "service/wording/numbers.hpp"
#include "service/wording/pair_map.hpp"
#include "service/wording/terms.hpp"

namespace killdice::service {
namespace {

using analysis::Advice;
using analysis::kOurs;
using analysis::kTheirs;

constexpr std::size_t kUsualChoiceRows = 12;

/// A row of mix.csv.
struct RankedChoice {
  Step step;
  Point share;
  /// Against the other side's mix.
  Point score;
  bool is_unsure;
  bool is_dominated;
};

/// One side's parameters, and its choices from the best down.
struct ChoosingSide {
  std::size_t side;
  std::vector<model::Parameter> parameters{};
  std::vector<RankedChoice> choices{};

  const char* title() const { return side == kOurs ? "Ours" : "Theirs"; }

  std::string heading(const Style& style) const {
    std::string text;
    for (const model::Parameter& parameter : parameters)
      text += (text.empty() ? "" : " / ") + style.heading(parameter);
    return title() + (": " + text);
  }

  Step choice_in(const Rows& row, const Style& style) const {
    Step step{""};
    for (const model::Parameter& parameter : parameters) {
      step.entries.push_back(value_entry(row, parameter.name, style));
      step.text += (step.entries.size() > 1 ? " / " : "") + step.entries.back();
    }
    return step;
  }

  /// A choice that is only numbers would be taken for a rank.
  std::string name_of(const Step& choice, const Style& style) const {
    if (parameters.size() == 1 && !model::number_in(parameters[0].default_value))
      return choice.text;
    std::string text;
    for (std::size_t i = 0; i < parameters.size(); ++i) {
      text += (i > 0 ? ", " : "") + style.label(parameters[i]) + (style.names ? "=" : " = ") +
              choice.entries[i];
    }
    return text;
  }

  StepAxis steps(std::size_t most) const {
    StepAxis axis;
    for (std::size_t i = 0; i < std::min(most, choices.size()); ++i)
      axis.steps.push_back({choices[i].step.text});
    return axis;
  }
};

using ChoosingSides = std::array<ChoosingSide, 2>;

ChoosingSides read_mix(const Results& results, const Style& style) {
  ChoosingSides sides = {{{kOurs}, {kTheirs}}};
  for (ChoosingSide& own : sides) {
    const std::string_view key = analysis::kSideNames[own.side];
    for (const std::string& name : results.detail<std::vector<std::string>>(key))
      own.parameters.push_back(results.parameter(name));
  }
  std::optional<std::uint64_t> trials = count_detail(results, "fresh_trials");
  if (!trials) trials = results.usual_trials();
  for (const auto row = results.table(kMixFile); row->next();) {
    ChoosingSide& own = sides[row->text("side") == analysis::kSideNames[kOurs] ? kOurs : kTheirs];
    const std::string advice = row->text("take_it");
    const bool is_unsure = advice == advice_word(Advice::unsure);
    const bool is_open = is_unsure || advice == advice_word(Advice::as_good);
    Point share{.value = row->number("share"), .tone = is_open ? Tone::light : Tone::plain};
    const bool is_a_share = advice.empty() || advice == advice_word(Advice::sometimes);
    share.text = is_a_share ? share_text(share.value) : advice;
    Point score = point_of(read_estimate(*row, trials), results.metric().is_yes_no());
    score.tone = is_open ? Tone::unsure : share.value > 0 ? Tone::good : Tone::bad;
    own.choices.push_back({own.choice_in(*row, style), std::move(share), std::move(score),
                           is_unsure, row->text("dominated") == "yes"});
  }
  if (sides[kOurs].choices.empty() || sides[kTheirs].choices.empty())
    throw DamagedResults("mix.csv lacks a side");
  return sides;
}

WordedTable choices_table(const Results& results, const ChoosingSide& own, const Style& style) {
  WordedTable table{fmt::format("{}, who want {} {}", own.title(), mention(results.metric(), style),
                                own.side == kOurs ? "high" : "low")};
  for (const model::Parameter& parameter : own.parameters)
    table.columns.push_back({column_heading(parameter, style)});
  table.columns.insert(table.columns.end(),
                       {{"Take it"},
                        {own.side == kOurs ? "Against\ntheir mix" : "Against\nour mix"},
                        {"Dominated by", true}});
  const auto* stored = results.find_detail<std::string>(dominators_detail(own.side));
  std::istringstream ranks(stored != nullptr ? *stored : "");
  for (const RankedChoice& choice : own.choices) {
    std::string by = choice.is_dominated ? "others" : "";
    if (std::size_t rank = 0; choice.is_dominated && ranks >> rank && rank <= own.choices.size())
      by = rank == 0 ? "a mix of others" : own.name_of(own.choices[rank - 1].step, style);
    std::vector<std::string> entries = choice.step.entries;
    entries.insert(entries.end(), {choice.share.text, choice.score.text, by});
    table.add(std::move(entries));
  }
  cut_rows(table, kMixFile, style, kUsualChoiceRows);
  return table;
}

/// For each side: how often to take each choice, and how it does against the other's mix.
Chart mix_chart(const Results& results, const ChoosingSides& sides, const Style& style) {
  const model::Metric& metric = results.metric();
  const double value = results.detail<double>("value");
  Chart chart{.name = kMixFigure,
              .title = "What each side should take",
              .across = 2,
              .caption = "The line is the result of best play. Ours want it high, and theirs low."};
  Extent extent;
  extent.add({value});
  std::size_t drawn = 0;
  for (const ChoosingSide& own : sides) {
    Bars shares{own.steps(kMostDrawnChoices), {"How often to take it", true, 0, 1}, {{}}};
    Intervals scores{shares.rows, {}, {}, {}, value};
    bool is_unsure = false;
    for (std::size_t i = 0; i < shares.rows.steps.size(); ++i, ++drawn) {
      shares.series.front().points.push_back(own.choices[i].share);
      scores.points.push_back(own.choices[i].score);
      is_unsure |= own.choices[i].is_unsure;
    }
    extent.add(scores.points);
    chart.panels.push_back(
        {std::move(shares), own.heading(style) + (is_unsure ? " (the best so far)" : "")});
    chart.panels.push_back({std::move(scores)});
  }
  for (Panel& panel : chart.panels) {
    if (auto* scores = std::get_if<Intervals>(&panel.drawing)) {
      scores->axis = extent.axis(style.mean_heading(metric) + " against the other side's mix",
                                 metric.is_yes_no());
    }
  }
  chart.keys = keys_in_use(
      chart,
      {{Tone::good, "In the mix"}, {Tone::unsure, "May be as good"}, {Tone::bad, "Not taken"}});
  const std::size_t all = sides[kOurs].choices.size() + sides[kTheirs].choices.size();
  if (drawn < all)
    chart.caption += fmt::format(" These are the best {} of the {} choices.", drawn, grouped(all));
  return chart;
}

Chart pairs_chart(const Results& results, const ChoosingSides& sides, const Style& style) {
  const auto axis_of = [&](const ChoosingSide& own) {
    return StepAxis{own.heading(style), own.steps(own.choices.size()).steps};
  };
  PairMap map(results.metric(), axis_of(sides[kOurs]), axis_of(sides[kTheirs]));
  for (const auto row = results.table(kPairsFile); row->next();) {
    map.add(sides[kOurs].choice_in(*row, style).text, sides[kTheirs].choice_in(*row, style).text,
            read_estimate(*row, row->count("trials")));
  }
  return map.chart(kPairsFigure, "", style);
}

std::string pairs_effort(const Results& results, const ChoosingSides& sides) {
  const std::string pairs =
      grouped_count(sides[kOurs].choices.size() * sides[kTheirs].choices.size(), "pair");
  if (results.is_exact) return fmt::format("Solved {}.", pairs);
  const auto* trials = results.find_detail<double>("trials");
  return fmt::format(
      "Played {}{}. The figures are from fresh trials, and their intervals hold jointly at 95%.",
      pairs, trials != nullptr ? " in " + rounded_count(*trials) + " trials" : "");
}

}  // namespace

Content present_matchups(const Results& results, const Style& style) {
  const ChoosingSides sides = read_mix(results, style);
  Content content{
      .sentence = style.sentence(results),
      .effort = pairs_effort(results, sides),
      .figures = {{mix_chart(results, sides, style)}, {pairs_chart(results, sides, style)}}};
  for (const ChoosingSide& own : sides) {
    content.tables.push_back(choices_table(results, own, style));
    for (const model::Parameter& parameter : own.parameters) content.mark_varied(parameter.name);
  }
  return content;
}

}  // namespace killdice::service
