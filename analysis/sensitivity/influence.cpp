#include "analysis/sensitivity/influence.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "analysis/axes.hpp"
#include "analysis/quantiles.hpp"
#include "analysis/verdict.hpp"

namespace killdice::analysis {
namespace {

/// A variance below this is made of rounding errors.
constexpr double kNoVariance = kRounding * kRounding;
constexpr double kSaturated = 0.02;

Figure clamp(const Figure& figure, double high) {
  const auto held = [&](double value) { return std::clamp(value, 0.0, high); };
  return {held(figure.value), {held(figure.interval.low), held(figure.interval.high)}};
}

Figure sobol_index(const Survey& survey, std::vector<double> View::*part, std::size_t axis) {
  const auto has_none = [&](const View& view) { return std::abs(view.total[axis]) < kNoVariance; };
  if (std::all_of(survey.views.begin(), survey.views.end(), has_none)) return {};

  // A share of a variance that cannot be told from 0 could be anything.
  const Figure unknown{0, {0, 1}};
  const auto variance =
      survey.figure([&](std::size_t view) { return survey.views[view].variance; });
  if (!variance || variance->interval.low <= 0) return unknown;
  const auto index = survey.figure([&](std::size_t view) {
    return (survey.views[view].*part)[axis] / survey.views[view].variance;
  });
  return clamp(index.value_or(unknown), 1);
}

std::optional<Figure> effect(const Survey& survey, std::size_t axis, std::size_t step,
                             bool yes_no) {
  auto found =
      survey.figure([&](std::size_t view) { return survey.views[view].effects[axis][step]; });
  if (!found) return std::nullopt;
  if (survey.trials) {
    // Replicates that all saw the same do not prove that nothing else can happen.
    const double z = normal_critical(kAlpha);
    const double unseen = z * z / *survey.trials;
    found->interval = {std::min(found->interval.low, found->value - unseen),
                       std::max(found->interval.high, found->value + unseen)};
  }
  return clamp(*found, yes_no ? 1 : std::numeric_limits<double>::infinity());
}

/// The steps that have an effect, from the lowest value to the highest; none for words and lists.
std::optional<std::vector<std::size_t>> rising_order(const Grid& grid, const Influence& influence) {
  const std::size_t axis = influence.axis;
  const bool flag = std::holds_alternative<bool>(axis_value(grid, axis, 0));
  if (!flag && !axis_numbers(grid, axis)) return std::nullopt;
  std::vector<std::size_t> order;
  for (std::size_t step = 0; step < influence.effects.size(); ++step) {
    if (influence.effects[step]) order.push_back(step);
  }
  std::stable_sort(order.begin(), order.end(), [&](std::size_t a, std::size_t b) {
    return axis_value(grid, axis, a) < axis_value(grid, axis, b);
  });
  return order;
}

/// Whether the effect anywhere moves in the direction of `sign` by more than noise could. Each step
/// is set against the one before it that makes the move largest, so a slow slope counts too.
bool moves(const Survey& survey, std::size_t axis, const std::vector<std::size_t>& order,
           double sign) {
  if (order.size() < 2) return false;
  const auto steps = static_cast<double>(order.size());
  const double alpha = kAlpha / (steps * (steps - 1));
  const auto height = [&](std::size_t view, std::size_t step) {
    return sign * survey.views[view].effects[axis][step];
  };
  std::size_t lowest = order.front();
  for (const std::size_t step : order) {
    const auto rise = survey.figure(
        [&](std::size_t view) { return height(view, step) - height(view, lowest); }, alpha);
    if (rise && rise->interval.low > kRounding) return true;
    if (height(0, step) < height(0, lowest)) lowest = step;
  }
  return false;
}

std::optional<Trend> find_trend(const Grid& grid, const Survey& survey,
                                const Influence& influence) {
  const auto order = rising_order(grid, influence);
  if (!order) return std::nullopt;
  const bool rises = moves(survey, influence.axis, *order, 1);
  const bool falls = moves(survey, influence.axis, *order, -1);
  if (rises == falls) return Trend::neither;
  return rises ? Trend::up : Trend::down;
}

double find_swing(const std::vector<std::optional<Figure>>& effects) {
  double lowest = std::numeric_limits<double>::infinity();
  double highest = 0;
  for (const std::optional<Figure>& found : effects) {
    if (!found) continue;
    lowest = std::min(lowest, found->value);
    highest = std::max(highest, found->value);
  }
  return highest - lowest > kRounding ? highest - lowest : 0;
}

}  // namespace

Influence find_influence(const Grid& grid, const Survey& survey, std::size_t axis, bool yes_no) {
  Influence influence{axis, sobol_index(survey, &View::first_order, axis),
                      sobol_index(survey, &View::total, axis)};
  // The two are estimated apart, but the first is a part of the total.
  Figure& first = influence.first_order;
  first.value = std::min(first.value, influence.total.value);
  first.interval.low = std::min(first.interval.low, first.value);

  for (std::size_t step = 0; step < grid.axes()[axis].steps(); ++step) {
    influence.effects.push_back(effect(survey, axis, step, yes_no));
  }
  influence.swing = find_swing(influence.effects);
  influence.trend = find_trend(grid, survey, influence);
  return influence;
}

Spread find_spread(const Survey& survey, bool yes_no) {
  std::vector<double> means;
  for (const Observation& seen : survey.whole().observations) means.push_back(seen.mean);
  std::sort(means.begin(), means.end());
  const auto reaching = [&](std::size_t percent) {
    constexpr std::size_t kHundred = 100;
    return means[(means.size() * percent + kHundred - 1) / kHundred - 1];
  };
  Spread spread{means.front(), reaching(5), reaching(50), reaching(95), means.back()};
  if (yes_no) {
    const auto saturated = std::count_if(means.begin(), means.end(), [](double mean) {
      return mean < kSaturated || mean > 1 - kSaturated;
    });
    spread.saturated_share = static_cast<double>(saturated) / static_cast<double>(means.size());
  }
  return spread;
}

}  // namespace killdice::analysis
