#pragma once

#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <vector>

#include "analysis/sensitivity.hpp"
#include "analysis/verdict.hpp"

// What the whole grid and the Sobol points have in common. Each is played in independent
// replicates, and intervals are the delete-one jackknife's (Tukey 1958), with Student's t: they
// come from how a figure moves when one replicate is left out.
namespace killdice::analysis {

struct Observation {
  std::uint64_t cell = 0;
  double mean = 0;
};

/// The response, as some of the replicates show it. Variances are free of the dice's own noise, and
/// so may come out a little below 0.
struct View {
  double variance = 0;
  /// For each axis, the variance that it explains by itself, and with its interactions.
  std::vector<double> first_order{};
  std::vector<double> total{};
  /// For each axis and step, the mean over the other axes; not a number if no point fell there.
  std::vector<std::vector<double>> effects{};
  /// An even sample of the combinations.
  std::vector<Observation> observations{};
};

struct Survey {
  /// From all the replicates, then from all but the first, all but the second, and so on. The exact
  /// odds of a whole grid have only the first.
  std::vector<View> views{};
  Design design = Design::grid;
  /// The trials of each combination; empty for exact odds.
  std::optional<double> trials{};
  /// So many had fewer.
  std::size_t cut_short = 0;
  /// The furthest that one stroke of luck can move the metric, in any combination.
  int leap = 1;
  /// How many of the combinations have dice of their own.
  std::size_t independent_samples = 1;
  /// The mean of each cell that was played. These intervals hold all together, at 95%.
  std::map<std::uint64_t, Interval> joint_intervals{};
  /// No effect is given outside the first, and no effect's interval reaches outside the second.
  Interval plausible{};
  Interval possible{};
  /// Means that differ by no more than this differ by rounding alone. It grows with their size.
  double rounding = kRounding;

  const View& whole() const { return views.front(); }

  /// Works out a figure from the view with this index.
  using Statistic = std::function<double(std::size_t view)>;

  /// The first view's figure, with the jackknife's interval. Empty if any view's is not finite.
  std::optional<Figure> figure(const Statistic& statistic, double alpha = kAlpha) const;

  /// One figure over another, with Fieller's (1954) interval. Empty if that has no ends, which is
  /// when the denominator cannot be told from 0.
  std::optional<Figure> ratio(const Statistic& numerator, const Statistic& denominator) const;

  /// The least margin of a difference between the effects of an axis with so many steps. Replicates
  /// that all saw the same do not prove that nothing else can happen. It is 0 for exact odds.
  double least_margin(std::size_t steps, double alpha = kAlpha) const;
};

/// With an interval that reaches at least `margin` to each side.
Figure widened(Figure figure, double margin);

/// A way to choose combinations and to take their variance apart.
class Sampling {
 public:
  virtual ~Sampling() = default;

  /// The cells to play. A cell may come more than once.
  virtual std::size_t size() const = 0;
  virtual std::uint64_t cell(std::size_t index) const = 0;
  /// How many of them have dice of their own.
  virtual std::size_t independent_samples() const = 0;
  /// With dice, each is played in this many independent parts, and `stage` gives their stages.
  virtual std::size_t parts() const = 0;
  virtual std::uint32_t stage(std::size_t index, std::size_t part) const = 0;

  /// `means` has each part's mean, cell after cell; or just one for each cell, if it is exact.
  virtual std::vector<View> views(const std::vector<double>& means) const = 0;
};

/// Every combination, in independent replicates. Cells that differ only on the `idle` axes share
/// their dice, so that such an axis leaves no trace at all if it truly has no effect. Other cells
/// have dice of their own, so that their luck averages out. The grid must outlive it.
std::unique_ptr<Sampling> whole_grid(const Grid& grid, std::vector<std::size_t> idle = {});

/// One axis's indices, effects, swing and trend.
Influence find_influence(const Grid& grid, const Survey& survey, std::size_t axis);

/// The percentiles of the combinations' means.
Spread find_spread(const Survey& survey, bool yes_no);

/// Fills in `worth` and `fit`, given the result's unit, spread and influences in the order of the
/// axes. The fit is a straight line in the unit plus a term for each value of every other axis.
void find_worth(const Grid& grid, const Survey& survey, bool yes_no, Sensitivity& result);

}  // namespace killdice::analysis
