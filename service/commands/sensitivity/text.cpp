#include "service/commands/sensitivity/text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "analysis/axes.hpp"
#include "analysis/verdict.hpp"
#include "formats/display.hpp"
#include "service/commands/sensitivity/tables.hpp"
#include "service/wording/numbers.hpp"
#include "service/wording/terms.hpp"

namespace killdice::service {
namespace {

using analysis::Influence;

constexpr int kDecimals = 1;
constexpr std::size_t kValueColumns = 14;
constexpr double kAllPercent = 100;
/// From this share up, the averages hide that many combinations are foregone conclusions.
constexpr double kMuchSaturated = 0.1;

/// "76% ±4", or a bound for a share too near the whole to have a figure of its own.
std::string share_words(const analysis::Figure& share) {
  const Figure figure = share_figure(share, 0);
  if (figure.margin.empty() || !figure.value.starts_with('>')) return figure.text();
  return fmt::format("at least {:.0f}%", std::floor(share.interval.low * kAllPercent));
}

/// The steps with the lowest and the highest effect.
std::pair<std::size_t, std::size_t> extremes(const Influence& influence) {
  std::vector<std::pair<double, std::size_t>> known;
  for (std::size_t step = 0; step < influence.effects.size(); ++step) {
    if (const auto& effect = influence.effects[step]) known.emplace_back(effect->value, step);
  }
  if (known.empty()) return {0, 0};
  const auto [lowest, highest] = std::minmax_element(known.begin(), known.end());
  return {lowest->second, highest->second};
}

}  // namespace

Figure share_figure(const analysis::Figure& share, int decimals) {
  const double arm = share.longer_arm() > analysis::kRounding ? share.longer_arm() : 0;
  // A share that was clamped to 0 or 1 is only near it.
  const double doubt = std::min(arm, analysis::kRounding);
  return {percent_text(std::clamp(share.value, doubt, 1 - doubt), decimals),
          margin_text(arm * kAllPercent, decimals)};
}

SensitivityText::SensitivityText(const analysis::Grid& grid, const model::Metric& metric,
                                 const analysis::Sensitivity& found, bool readings)
    : grid_(grid),
      metric_(metric),
      found_(found),
      readings_(readings),
      scale_(metric.is_yes_no(), kDecimals) {}

std::string SensitivityText::level(double mean) const {
  // Dice cannot show that something never happens, or always does.
  if (!metric_.is_yes_no() || !found_.trials || (mean > 0 && mean < 1)) return scale_.level(mean);
  const std::uint64_t trials = *found_.trials;
  return figure_of({mean, {}, analysis::wilson_interval(mean > 0 ? trials : 0, trials), trials},
                   true)
      .value;
}

std::string SensitivityText::scenario() const {
  if (!found_.scenario) return {};
  const analysis::Estimate& own = *found_.scenario;
  return own.trials ? figure_of(own, metric_.is_yes_no()).text() : scale_.level(own.mean);
}

Figure SensitivityText::swing(const Influence& influence) const {
  return scale_.size(influence.swing, influence.swing_interval.longer_arm(influence.swing));
}

std::string SensitivityText::change(const analysis::Worth& worth) const {
  return worth.change ? scale_.change(*worth.change, worth.change_interval) : "";
}

std::string SensitivityText::sentence() const {
  return spaced({spread_sentence(), leader_sentence()});
}

/// Empty if the margin is not known, as it is not for a study that release 1.0.0 saved.
std::string SensitivityText::spread_sentence() const {
  const analysis::Spread& spread = found_.spread;
  if (!std::isfinite(spread.margin)) return {};
  std::string text = fmt::format("Across {}{}, {} ",
                                 found_.design == analysis::Design::sobol ? "a sample of " : "",
                                 readings_ ? kPlausibleReadings : "these values", metric_.name);
  if (level(spread.min) == level(spread.max)) {
    text += "stays at " + level(spread.p50);
    if (spread.margin > 0) text += ", to within " + spread_margin();
  } else {
    text += fmt::format("runs from {} to {}", level(spread.min), level(spread.max));
    if (spread.p05 > spread.min || spread.p95 < spread.max) {
      text += fmt::format(" ({} to {} in nine combinations of ten)", level(spread.p05),
                          level(spread.p95));
    }
    if (spread.margin > 0) text += ", each to within " + spread_margin();
  }
  if (found_.scenario) text += "; as the scenario stands it is " + scenario();
  return text + ".";
}

std::string SensitivityText::leader_sentence() const {
  const Influence& leader = found_.influences.front();
  const bool stands_alone = spread_sentence().empty();
  if (!leader.matters()) {
    return fmt::format("None of the parameters can be seen to move {}.",
                       stands_alone ? metric_.name : "it");
  }
  std::string text = fmt::format(
      "The {} that matters most is {}, which has a hand in {} of {} and moves the average by {}{}",
      readings_ ? "missing rule" : "parameter", analysis::axis_name(grid_, leader.axis),
      share_words(leader.total),
      stands_alone ? "the variation in " + metric_.name : "that variation", swing(leader).text(),
      scale_.unit());
  if (found_.influences.size() > 1) {
    const Influence& second = found_.influences[1];
    if (second.matters() && second.total.interval.high >= leader.total.interval.low) {
      text += fmt::format("; {} may matter as much", analysis::axis_name(grid_, second.axis));
    }
  }
  return text + ".";
}

std::string SensitivityText::method_sentence() const {
  const std::string tried =
      found_.design == analysis::Design::grid
          ? "all " + grouped_count(found_.combinations, "combination")
          : fmt::format("a sample of {} from {} combinations", grouped(found_.combinations),
                        grouped(grid_.combinations()));
  if (!found_.trials) return fmt::format("Solved {} exactly.", tried);
  const std::string fewer =
      fmt::format(", or fewer for {} that were in no doubt", grouped(found_.cut_short));
  return fmt::format("Played {}, {} each{}.", tried, grouped_count(*found_.trials, "trial"),
                     found_.cut_short > 0 ? fewer : "");
}

std::string SensitivityText::saturation_sentence() const {
  if (found_.spread.saturated_share.value_or(0) < kMuchSaturated) return {};
  const std::string low = percent_text(found_.spread.saturated_interval.low, 0);
  const std::string high = percent_text(found_.spread.saturated_interval.high, 0);
  return fmt::format("{} of the combinations{} are foregone conclusions, below 2% or above 98%.",
                     low == high ? low : low + " to " + high,
                     found_.design == analysis::Design::sobol ? " tried" : "");
}

std::string SensitivityText::value_text(std::size_t axis, std::size_t step) const {
  return formats::shortened(model::to_text(analysis::axis_value(grid_, axis, step)), kValueColumns);
}

Page SensitivityText::influences(std::size_t top) const {
  const bool sampled = found_.trials || found_.design == analysis::Design::sobol;
  // The swing's margin takes room from columns whose entries seldom fill them.
  const std::size_t gap = sampled ? 1 : Column{}.gap;
  Listing table{{{"parameter"},
                 {"in all", Align::right, 0, gap},
                 {.gap = 1},
                 {"alone", Align::right},
                 {.gap = 1},
                 {"swing", Align::right, 0, gap}}};
  if (sampled) table.columns.push_back({.gap = 1});
  table.columns.insert(table.columns.end(), {{"monotone"}, {"lowest at"}, {"highest at"}});
  for (std::size_t i = 0; i < std::min(top, found_.influences.size()); ++i) {
    const Influence& influence = found_.influences[i];
    const std::string name = analysis::axis_name(grid_, influence.axis);
    if (!influence.matters()) {
      const char* const none = found_.trials ? "no effect in these trials" : "no effect";
      table.add({name, influence.has_no_effect() ? none : "no effect that can be told from noise"});
      continue;
    }
    const auto [lowest, highest] = extremes(influence);
    const bool ends_differ = influence.swing_interval.low > 0 || !sampled;
    const Figure total = share_figure(influence.total);
    const Figure alone = share_figure(influence.first_order);
    const Figure moved = swing(influence);
    Listing::Row row = {name, total.value, total.margin, alone.value, alone.margin, moved.value};
    if (sampled) row.push_back(moved.margin);
    row.push_back(monotone_text(influence));
    row.push_back(ends_differ ? value_text(influence.axis, lowest) : "");
    row.push_back(ends_differ ? value_text(influence.axis, highest) : "");
    table.add(std::move(row));
  }
  return {
      std::move(table), Gap{},
      Paragraph{fmt::format(
          "'In all' is a parameter's share of the variation, with its interactions, and 'alone' "
          "is without them. 'Swing' is how far it moves the average{}. {}",
          metric_.is_yes_no() ? ", in points" : "",
          spaced({method_sentence(), saturation_sentence()}))}};
}

std::string SensitivityText::in_units(const analysis::Worth& worth) const {
  if (!worth.in_units) return {};
  const auto& [value, interval] = *worth.in_units;
  const bool exact = interval.low == interval.high;
  if (exact && value == 0) return "0";
  if (worth.axis == found_.unit) return fmt::format("{:+g}", value);
  // The margin is for the luck of the dice, and says nothing of the fit's own error.
  const bool rough = found_.fit && found_.fit->poor;
  if (exact) return rough ? fmt::format("about {:+.2g}", value) : fmt::format("{:+.2f}", value);
  const bool has_a_sign = worth.in_units->longer_arm() < std::abs(value);
  return (rough && has_a_sign ? "about " : "") + Scale(false, kDecimals).change(value, interval);
}

/// With what the numbers are for, where they could be taken for a total.
std::string SensitivityText::priced_name(std::size_t axis) const {
  const std::vector<model::Parameter>& all = grid_.base().kind().parameters;
  std::string name;
  for (const std::size_t parameter : grid_.axes()[axis].parameters) {
    name += (name.empty() ? "" : "+") + all[parameter].name + all[parameter].each;
  }
  return name;
}

Listing SensitivityText::worth(std::size_t top) const {
  Listing table{{{"parameter"},
                 {"from", Align::right},
                 {"to", Align::right},
                 {metric_.is_yes_no() ? "points" : "change", Align::right},
                 {found_.unit ? "worth in " + priced_name(*found_.unit) : ""}}};
  const std::size_t shown = std::min(top, found_.worth.size());
  for (std::size_t i = 0; i < shown; ++i) {
    const analysis::Worth& worth = found_.worth[i];
    table.add({priced_name(worth.axis), value_text(worth.axis, worth.step),
               value_text(worth.axis, worth.step + 1), change(worth), in_units(worth)});
  }
  if (shown < found_.worth.size()) {
    table.add(
        {fmt::format("and {} more, which are in worth.csv", grouped(found_.worth.size() - shown))});
  }
  return table;
}

std::string SensitivityText::worth_warning(const std::string& unit_field) const {
  if (!found_.unit || found_.worth.empty()) return {};
  const std::string unit = priced_name(*found_.unit);
  if (!found_.fit) return "there are too many values to fit a worth to each; take longer steps.";
  const bool priced =
      std::any_of(found_.worth.begin(), found_.worth.end(),
                  [](const analysis::Worth& worth) { return worth.in_units.has_value(); });
  if (!priced) {
    return fmt::format("{} has no clear slope, so nothing can be priced in it; choose another {}.",
                       unit, unit_field);
  }
  if (!found_.fit->poor) return {};
  const analysis::FitQuality& fit = *found_.fit;
  if (!analysis::is_poor_fit(fit.error - fit.margin, found_.spread, metric_.is_yes_no())) {
    return fmt::format(
        "the additive fit behind each worth in {} may be poor, or the trials too few to show that "
        "it holds. What a step is worth may depend on the other values, so take it as a rough "
        "guide.",
        unit);
  }
  return fmt::format(
      "the additive fit behind each worth in {} misses a combination by {}{}. What a step is worth "
      "depends on the other values, so take it as a rough guide.",
      unit, scale_.size(fit.error, fit.margin).text(), scale_.unit());
}

}  // namespace killdice::service
