#include "analysis/sensitivity/survey.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "analysis/axes.hpp"
#include "analysis/sensitivity/regression.hpp"
#include "analysis/verdict.hpp"

// The additive fit: a main-effects generalised linear model (Nelder and Wedderburn 1972), with a
// logit link for a probability. A step's worth is the change in its term over the unit's slope.
namespace killdice::analysis {
namespace {

constexpr std::size_t kConstantColumn = 0;
constexpr std::size_t kUnitColumn = 1;
/// A fit's time grows with the cube of its columns.
constexpr std::size_t kMostColumns = 500;
/// A poor fit misses a probability by more than this, or a count by this share of its range.
constexpr double kPoorFit = 0.05;

/// The additive model, fitted to each view of a survey.
class AdditiveFit {
 public:
  AdditiveFit(const Grid& grid, const Survey& survey, const std::vector<Influence>& influences,
              std::size_t unit, bool yes_no)
      : grid_(grid), survey_(survey), influences_(influences), unit_(unit), yes_no_(yes_no) {
    units_ = axis_numbers(grid, unit).value_or(units_);
    for (const Influence& influence : influences) {
      const bool fitted = influence.axis != unit && !influence.has_no_effect();
      second_step_columns_.push_back(fitted ? std::optional(columns_) : std::nullopt);
      if (fitted) columns_ += influence.effects.size() - 1;
    }
  }

  /// Returns the worst miss, or nothing if there are too many values to fit.
  std::optional<double> fit() {
    if (columns_ > kMostColumns) return std::nullopt;
    const Regression whole = regression(survey_.whole());
    const std::vector<double> best = whole.fit(std::vector<double>(columns_));
    coefficients_ = {best};
    for (std::size_t view = 1; view < survey_.views.size(); ++view) {
      coefficients_.push_back(regression(survey_.views[view]).fit(best));
    }
    return whole.worst_miss(best);
  }

  /// Nothing can be priced in a unit that cannot be seen to move the measure.
  bool unit_has_a_slope() const {
    const auto slope =
        survey_.figure([&](std::size_t view) { return coefficients_[view][kUnitColumn]; });
    return !influences_[unit_].has_no_effect() && slope &&
           judge(slope->interval, {0, 0}) == Verdict::outside;
  }

  std::optional<Figure> in_units(std::size_t axis, std::size_t step) const {
    if (axis == unit_) {
      const double change = units_[step + 1] - units_[step];
      return Figure{change, {change, change}};
    }
    if (!has_finite_term(axis, step) || !has_finite_term(axis, step + 1)) return std::nullopt;
    const auto worth = survey_.ratio(
        [&](std::size_t view) {
          const double change = term(view, axis, step + 1) - term(view, axis, step);
          return std::abs(change) > survey_.rounding ? change : 0;
        },
        [&](std::size_t view) { return coefficients_[view][kUnitColumn]; });
    if (!worth) return std::nullopt;
    const double least_change = survey_.least_margin(influences_[axis].effects.size());
    // Adding 0 makes a negative zero plain.
    return widened({worth->value + 0.0, worth->interval}, least_change * units_per_change());
  }

 private:
  /// On average over the unit's whole range.
  double units_per_change() const {
    const auto [lowest, highest] = std::minmax_element(units_.begin(), units_.end());
    const double swing = influences_[unit_].swing;
    return swing > 0 ? (*highest - *lowest) / swing : 0;
  }

  /// An axis's first step has no column: it is in the constant.
  std::optional<std::size_t> column(std::size_t axis, std::size_t step) const {
    const std::optional<std::size_t> second = second_step_columns_[axis];
    return second && step > 0 ? std::optional(*second + step - 1) : std::nullopt;
  }

  double term(std::size_t view, std::size_t axis, std::size_t step) const {
    const std::optional<std::size_t> index = column(axis, step);
    return index ? coefficients_[view][*index] : 0;
  }

  /// No number of units does the same as a value that always wins or always loses.
  bool has_finite_term(std::size_t axis, std::size_t step) const {
    if (!influences_[axis].effects[step]) return false;
    if (!yes_no_) return true;
    const std::vector<Observation>& seen = survey_.whole().observations;
    const auto always = [&](double certain) {
      return std::all_of(seen.begin(), seen.end(), [&](const Observation& one) {
        return grid_.step(one.cell, axis) != step || std::abs(one.mean - certain) <= kRounding;
      });
    };
    return !always(0) && !always(1);
  }

  Regression regression(const View& view) const {
    const double middle =
        std::accumulate(units_.begin(), units_.end(), 0.0) / static_cast<double>(units_.size());
    Regression model{.log_odds = yes_no_};
    for (const Observation& seen : view.observations) {
      std::vector<Term> row;
      row.reserve(influences_.size() + 1);
      row.push_back({kConstantColumn, 1});
      row.push_back({kUnitColumn, units_[grid_.step(seen.cell, unit_)] - middle});
      for (std::size_t axis = 0; axis < influences_.size(); ++axis) {
        if (const auto index = column(axis, grid_.step(seen.cell, axis)))
          row.push_back({*index, 1});
      }
      model.rows.push_back(std::move(row));
      model.means.push_back(seen.mean);
    }
    return model;
  }

  const Grid& grid_;
  const Survey& survey_;
  const std::vector<Influence>& influences_;
  std::size_t unit_;
  bool yes_no_;
  /// The unit's value at each of its steps.
  std::vector<double> units_;
  /// Empty for the unit and for an axis with no effect.
  std::vector<std::optional<std::size_t>> second_step_columns_;
  std::size_t columns_ = kUnitColumn + 1;
  /// For each view.
  std::vector<std::vector<double>> coefficients_;
};

std::vector<Worth> list_steps(const Survey& survey, const std::vector<Influence>& influences) {
  std::vector<Worth> steps;
  for (const Influence& influence : influences) {
    for (std::size_t step = 0; step + 1 < influence.effects.size(); ++step) {
      const std::optional<Figure>& from = influence.effects[step];
      const std::optional<Figure>& to = influence.effects[step + 1];
      Worth& worth = steps.emplace_back(Worth{influence.axis, step});
      const auto change = survey.figure([&](std::size_t view) {
        const std::vector<double>& effects = survey.views[view].effects[influence.axis];
        return effects[step + 1] - effects[step];
      });
      if (!from || !to || !change) continue;
      // Either effect may have been clamped, so the interval is made to reach their difference.
      worth.change = influence.swing > 0 ? to->value - from->value : 0;
      const Figure whole{*worth.change, change->interval};
      worth.change_interval =
          survey.views.size() == 1
              ? Interval{whole.value, whole.value}
              : widened(whole, survey.least_margin(influence.effects.size())).interval;
    }
  }
  return steps;
}

/// How far luck may have moved any one combination's mean.
double widest_margin(const Survey& survey) {
  if (!survey.trials) return 0;
  double widest = 0;
  for (const Observation& seen : survey.whole().observations) {
    widest = std::max(widest, survey.joint_intervals.at(seen.cell).longer_arm(seen.mean));
  }
  return widest;
}

}  // namespace

bool is_poor_fit(double miss, const Spread& spread, bool yes_no) {
  const double size = std::max({1.0, std::abs(spread.min), std::abs(spread.max)});
  return miss > kPoorFit * (yes_no ? 1 : spread.max - spread.min) + kRounding * size;
}

void find_worth(const Grid& grid, const Survey& survey, bool yes_no, Sensitivity& result) {
  result.worth = list_steps(survey, result.influences);
  if (!result.unit) return;
  AdditiveFit model(grid, survey, result.influences, *result.unit, yes_no);
  const std::optional<double> miss = model.fit();
  if (!miss) return;
  result.fit = {*miss, is_poor_fit(*miss, result.spread, yes_no), widest_margin(survey)};
  if (!model.unit_has_a_slope()) return;
  for (Worth& worth : result.worth) worth.in_units = model.in_units(worth.axis, worth.step);
}

}  // namespace killdice::analysis
