#include "analysis/sensitivity/survey.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>

#include "analysis/axes.hpp"

// An axis's first-order Sobol index is Var(E[Y | X]) / Var(Y). Its total index (Homma and Saltelli
// 1996) is E[Var(Y | all but X)] / Var(Y). Its effects are the main effects, E[Y | X = x].
namespace killdice::analysis {
namespace {

constexpr Interval kAnyShare{0, 1};
/// Set so that the effects of a barrage's spacing, which are very skewed, hold 95 times in 100.
constexpr double kSkewPoints = 6;
constexpr double kAmplePoints = 128;

Figure clamp(const Figure& figure, const Interval& bounds) {
  const auto held = [&](double value) { return std::clamp(value, bounds.low, bounds.high); };
  return {held(figure.value), {held(figure.interval.low), held(figure.interval.high)}};
}

Figure sobol_index(const Survey& survey, std::vector<double> View::*part, std::size_t axis) {
  const auto has_none = [&](const View& view) {
    return std::abs(view.total[axis]) < survey.rounding * survey.rounding;
  };
  if (std::all_of(survey.views.begin(), survey.views.end(), has_none)) return {};

  // A share of a variance that cannot be told from 0 could be anything.
  const Figure unknown{0, kAnyShare};
  const auto variance =
      survey.figure([&](std::size_t view) { return survey.views[view].variance; });
  if (!variance || variance->interval.low <= 0) return unknown;
  const auto index = survey.figure([&](std::size_t view) {
    return (survey.views[view].*part)[axis] / survey.views[view].variance;
  });
  return clamp(index.value_or(unknown), kAnyShare);
}

/// The mean of n skewed samples falls outside Student's interval too often, by a term in 1 / n. So
/// an interval is stretched where few Sobol points meet each step: by about a third at the fewest.
double skew_allowance(const Survey& survey, std::size_t steps) {
  if (survey.design == Design::grid) return 1;
  const double points =
      static_cast<double>(survey.independent_samples) / static_cast<double>(steps);
  return 1 + kSkewPoints * std::max(0.0, 1 / points - 1 / kAmplePoints);
}

std::optional<Figure> effect(const Survey& survey, std::size_t axis, std::size_t step) {
  const auto found =
      survey.figure([&](std::size_t view) { return survey.views[view].effects[axis][step]; });
  if (!found) return std::nullopt;
  // Replicates that all saw the same do not prove that nothing else can happen.
  const double z = normal_critical(kAlpha);
  const double allowance = skew_allowance(survey, survey.whole().effects[axis].size());
  Figure held = widened(*found, survey.trials ? z * z / *survey.trials : 0);
  if (allowance > 1) held = widened(held, allowance * found->longer_arm());
  held.value = std::clamp(held.value, survey.plausible.low, survey.plausible.high);
  return clamp(widened(held, 0), survey.possible);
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
    if (rise && rise->interval.low > survey.rounding) return true;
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

double find_swing(const Survey& survey, const std::vector<std::optional<Figure>>& effects) {
  double lowest = std::numeric_limits<double>::infinity();
  double highest = -lowest;
  for (const std::optional<Figure>& found : effects) {
    if (!found) continue;
    lowest = std::min(lowest, found->value);
    highest = std::max(highest, found->value);
  }
  return highest - lowest > survey.rounding ? highest - lowest : 0;
}

/// Each effect, less their average, gets an interval, and by Bonferroni's rule these hold all
/// together. The swing is then at least the widest gap between two of them, and at most their span.
Interval swing_interval(const Survey& survey, const Influence& influence) {
  if (survey.views.size() == 1) return {influence.swing, influence.swing};
  const std::size_t steps = influence.effects.size();
  std::vector<double> averages;
  for (const View& view : survey.views) {
    const std::vector<double>& effects = view.effects[influence.axis];
    averages.push_back(std::accumulate(effects.begin(), effects.end(), 0.0) /
                       static_cast<double>(steps));
  }
  // Of two such figures each mirrors the other, so they count as one.
  const double alpha = steps > 2 ? kAlpha / static_cast<double>(steps) : kAlpha;
  const double least = steps > 1 ? survey.least_margin(steps, alpha) / 2 : 0;
  const double widest = survey.possible.high - survey.possible.low;
  std::vector<double> lows;
  std::vector<double> highs;
  for (std::size_t step = 0; step < steps; ++step) {
    const auto centred = survey.figure(
        [&](std::size_t view) {
          return survey.views[view].effects[influence.axis][step] - averages[view];
        },
        alpha);
    if (!centred) return {0, widest};
    const Interval interval = widened(*centred, least).interval;
    lows.push_back(interval.low);
    highs.push_back(interval.high);
  }
  const auto [lowest_low, highest_low] = std::minmax_element(lows.begin(), lows.end());
  const auto [lowest_high, highest_high] = std::minmax_element(highs.begin(), highs.end());
  return {std::clamp(*highest_low - *lowest_high, 0.0, influence.swing),
          std::min(*highest_high - *lowest_low, widest)};
}

}  // namespace

Influence find_influence(const Grid& grid, const Survey& survey, std::size_t axis) {
  Influence influence{axis, sobol_index(survey, &View::first_order, axis),
                      sobol_index(survey, &View::total, axis)};
  // The two are estimated apart, but the first is a part of the total.
  Figure& first = influence.first_order;
  first.value = std::min(first.value, influence.total.value);
  first.interval.low = std::min(first.interval.low, first.value);

  for (std::size_t step = 0; step < grid.axes()[axis].steps(); ++step) {
    influence.effects.push_back(effect(survey, axis, step));
  }
  influence.swing = find_swing(survey, influence.effects);
  influence.swing_interval = swing_interval(survey, influence);
  influence.trend = find_trend(grid, survey, influence);
  return influence;
}

}  // namespace killdice::analysis
