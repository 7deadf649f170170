#include "service/sensitivity/text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "analysis/axes.hpp"
#include "analysis/verdict.hpp"
#include "formats/display.hpp"
#include "service/numbers.hpp"
#include "service/sensitivity/tables.hpp"

namespace killdice::service {
namespace {

using analysis::Influence;

constexpr int kDecimals = 1;
constexpr std::size_t kValueColumns = 14;
constexpr double kTenthsOfPercent = 1000;
constexpr double kHundredths = 100;
/// From this share up, the averages hide that many combinations are foregone conclusions.
constexpr double kMuchSaturated = 0.1;
/// Sobol points are spread thin over more values than this.
constexpr std::size_t kMostSteadySteps = 128;

/// A share that was clamped to 0 or 1 is only near it.
std::string share_text(const analysis::Figure& share, int decimals) {
  const double doubt = share.longer_arm() > analysis::kRounding ? analysis::kRounding : 0;
  return percent_text(std::clamp(share.value, doubt, 1 - doubt), decimals);
}

std::string share_margin(const analysis::Figure& share) {
  const double tenths = std::ceil((share.longer_arm() - analysis::kRounding) * kTenthsOfPercent);
  return tenths > 0 ? fmt::format("±{:.1f}", tenths / 10) : "";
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

SensitivityText::SensitivityText(const analysis::Grid& grid, const model::Metric& metric,
                                 const analysis::Sensitivity& found, bool readings)
    : grid_(grid),
      metric_(metric),
      found_(found),
      readings_(readings),
      scale_(metric.is_yes_no(), kDecimals) {}

std::string SensitivityText::level_text(double mean) const {
  // Dice cannot show that something never happens, or always does.
  if (!metric_.is_yes_no() || !found_.trials || (mean > 0 && mean < 1)) return scale_.level(mean);
  const std::uint64_t trials = *found_.trials;
  return figure_of({mean, {}, analysis::wilson_interval(mean > 0 ? trials : 0, trials), trials},
                   true)
      .value;
}

std::string SensitivityText::sentence() const {
  return spread_sentence() + " " + leader_sentence();
}

std::string SensitivityText::spread_sentence() const {
  const analysis::Spread& spread = found_.spread;
  std::string text = fmt::format(
      "Across {}, {} ", readings_ ? "the plausible readings" : "these values", metric_.name);
  if (level_text(spread.min) == level_text(spread.max)) {
    text += "stays at " + level_text(spread.p50);
  } else {
    text += fmt::format("runs from {} to {}", level_text(spread.min), level_text(spread.max));
    if (spread.p05 > spread.min || spread.p95 < spread.max) {
      text += fmt::format(" ({} to {} in nine combinations of ten)", level_text(spread.p05),
                          level_text(spread.p95));
    }
  }
  if (found_.scenario) {
    text += "; as the scenario stands it is " + level_text(found_.scenario->mean);
  }
  return text + ".";
}

std::string SensitivityText::leader_sentence() const {
  const Influence& leader = found_.influences.front();
  if (!leader.matters()) return "None of the parameters can be seen to move it.";
  std::string text = fmt::format(
      "The {} that matters most is {}, which has a hand in {} of that variation and moves the "
      "average by {}{}",
      readings_ ? "missing rule" : "parameter", analysis::axis_name(grid_, leader.axis),
      share_text(leader.total, 0), scale_.size(leader.swing), scale_.unit());
  if (found_.influences.size() > 1) {
    const Influence& second = found_.influences[1];
    if (second.matters() && second.total.interval.high >= leader.total.interval.low) {
      text += fmt::format("; {} may matter as much", analysis::axis_name(grid_, second.axis));
    }
  }
  return text + ".";
}

std::string SensitivityText::method_sentence() const {
  const std::string tried = found_.design == analysis::Design::grid
                                ? "all " + grouped_count(found_.combinations, "combination")
                                : fmt::format("a sample of {} from {} combinations",
                                              grouped(found_.combinations), grouped(grid_.size()));
  std::string text = found_.trials ? fmt::format("Played {}, {} each.", tried,
                                                 grouped_count(*found_.trials, "trial"))
                                   : fmt::format("Solved {} exactly.", tried);
  for (const Influence& influence : found_.influences) {
    if (found_.design == analysis::Design::grid || influence.effects.size() <= kMostSteadySteps)
      continue;
    text += fmt::format(
        " Few of them fell on each value of {}, so its swing and steps are rough; take longer "
        "steps.",
        analysis::axis_name(grid_, influence.axis));
  }
  if (const double share = found_.spread.saturated_share.value_or(0); share >= kMuchSaturated) {
    text += fmt::format(" {} of the combinations are foregone conclusions, below 2% or above 98%.",
                        percent_text(share, 0));
  }
  return text;
}

std::string SensitivityText::value_text(std::size_t axis, std::size_t step) const {
  return formats::shortened(model::to_text(analysis::axis_value(grid_, axis, step)), kValueColumns);
}

Page SensitivityText::influences(std::size_t top) const {
  Listing table{{{"parameter"},
                 {"in all", Align::right},
                 {.gap = 1},
                 {"alone", Align::right},
                 {.gap = 1},
                 {"swing", Align::right},
                 {"monotone"},
                 {"lowest at"},
                 {"highest at"}}};
  for (std::size_t i = 0; i < std::min(top, found_.influences.size()); ++i) {
    const Influence& influence = found_.influences[i];
    const std::string name = analysis::axis_name(grid_, influence.axis);
    if (!influence.matters()) {
      table.add({name, influence.has_no_effect() ? "no effect"
                                                 : "no effect that can be told from noise"});
      continue;
    }
    const auto [lowest, highest] = extremes(influence);
    table.add({name, share_text(influence.total, kDecimals), share_margin(influence.total),
               share_text(influence.first_order, kDecimals), share_margin(influence.first_order),
               scale_.size(influence.swing), monotone_text(influence),
               value_text(influence.axis, lowest), value_text(influence.axis, highest)});
  }
  return {
      std::move(table), Gap{},
      Paragraph{fmt::format(
          "'In all' is a parameter's share of the variation, with its interactions, and 'alone' "
          "is without them. 'Swing' is how far it moves the average{}. {}",
          metric_.is_yes_no() ? ", in points" : "", method_sentence())}};
}

std::string SensitivityText::in_units_text(const analysis::Worth& worth) const {
  if (!worth.in_units) return {};
  if (worth.in_units->value == 0) return "0";
  if (worth.axis == found_.unit) return fmt::format("{:+g}", worth.in_units->value);
  // An interval says nothing of the fit's own error, so it would lend a poor fit false weight.
  if (found_.fit && found_.fit->poor) return fmt::format("about {:+.2g}", worth.in_units->value);
  const double margin = std::ceil(worth.in_units->longer_arm() * kHundredths) / kHundredths;
  return fmt::format("{:+.2f}", worth.in_units->value) +
         (margin > 0 ? fmt::format(" ±{:.2f}", margin) : "");
}

Listing SensitivityText::worth(std::size_t top) const {
  Listing table{{{"parameter"},
                 {"from", Align::right},
                 {"to", Align::right},
                 {metric_.is_yes_no() ? "points" : "change", Align::right},
                 {found_.unit ? "worth in " + analysis::axis_name(grid_, *found_.unit) : ""}}};
  const std::size_t shown = std::min(top, found_.worth.size());
  for (std::size_t i = 0; i < shown; ++i) {
    const analysis::Worth& worth = found_.worth[i];
    table.add({analysis::axis_name(grid_, worth.axis), value_text(worth.axis, worth.step),
               value_text(worth.axis, worth.step + 1),
               worth.change ? scale_.change(*worth.change) : "", in_units_text(worth)});
  }
  if (shown < found_.worth.size()) {
    table.add(
        {fmt::format("and {} more, which are in worth.csv", grouped(found_.worth.size() - shown))});
  }
  return table;
}

std::string SensitivityText::worth_warning(const std::string& unit_field) const {
  if (!found_.unit || found_.worth.empty()) return {};
  const std::string unit = analysis::axis_name(grid_, *found_.unit);
  if (!found_.fit) return "there are too many values to fit a worth to each; take longer steps.";
  const bool priced =
      std::any_of(found_.worth.begin(), found_.worth.end(),
                  [](const analysis::Worth& worth) { return worth.in_units.has_value(); });
  if (!priced) {
    return fmt::format("{} has no clear slope, so nothing can be priced in it; choose another {}.",
                       unit, unit_field);
  }
  if (!found_.fit->poor) return {};
  return fmt::format(
      "the additive fit behind each worth in {} misses a combination by {}{}. What a step is worth "
      "depends on the other values, so take it as a rough guide.",
      unit, scale_.size(found_.fit->error), scale_.unit());
}

}  // namespace killdice::service
