#pragma once

#include <optional>
#include <vector>

#include "analysis/effort.hpp"
#include "analysis/executor.hpp"
#include "analysis/grid.hpp"

// Variance-based sensitivity analysis. The measure's variance over the combinations is split among
// the axes as Sobol indices (Sobol 2001): exactly on a whole grid, and otherwise from Sobol points.
namespace killdice::analysis {

/// Up to here the whole grid costs no more than Sobol points would.
inline constexpr std::size_t kMostGridCells = 10'000;

struct SensitivityQuestion {
  model::Settings settings;
  /// Taken as independent, and uniform over their values. See `plausible_readings`.
  std::vector<model::Axis> vary;
  model::Measure measure{};
  /// The axis in whose units worth is given. By default, the first that varies a number.
  std::optional<std::size_t> unit{};
  /// For each combination tried.
  Effort effort{};
  std::size_t most_grid_cells = kMostGridCells;
  /// The Sobol points in each replicate, a power of two. By default, some 30,000 combinations'
  /// worth.
  std::optional<std::size_t> points{};
};

/// A figure and its 95% interval.
struct Figure {
  double value = 0;
  Interval interval{};

  double longer_arm() const { return interval.longer_arm(value); }
};

/// How the measure moves as a parameter rises. `neither` is also for one that leaves it flat.
enum class Trend { up, down, neither };

/// What one axis does to the measure.
struct Influence {
  std::size_t axis = 0;
  /// Sobol indices: its share of the variance by itself, and with all its interactions.
  Figure first_order{};
  Figure total{};
  /// The measure at each step, averaged over the other axes; empty if too few points fell on it.
  std::vector<std::optional<Figure>> effects{};
  /// The highest effect minus the lowest.
  double swing = 0;
  /// It allows for the luck that stretches the highest and the lowest of many effects.
  Interval swing_interval{};
  /// Empty for words and lists, which have no order.
  std::optional<Trend> trend{};

  /// Whether it left no trace, not even one that could be noise.
  bool has_no_effect() const { return total.interval.high == 0; }
  /// Whether it can be told from having no effect at all.
  bool matters() const {
    return total.interval.low > 0 || trend.value_or(Trend::neither) != Trend::neither;
  }
};

/// The measure over the combinations tried.
struct Spread {
  double min = 0;
  double p05 = 0;
  double p50 = 0;
  double p95 = 0;
  double max = 0;
  /// The share below 2% or above 98%; empty unless the measure is a probability.
  std::optional<double> saturated_share{};
  /// At 95%, all five figures are within this of the truth, and the share is in its interval.
  double margin = 0;
  Interval saturated_interval{};
};

/// What the step from `step` to the next is worth.
struct Worth {
  std::size_t axis = 0;
  std::size_t step = 0;
  /// In the averaged measure.
  std::optional<double> change{};
  /// The change in the unit that would do the same; empty if the fit cannot say.
  std::optional<Figure> in_units{};
  Interval change_interval{};
};

/// The additive fit behind `Worth::in_units`.
struct FitQuality {
  /// Its worst miss, in the measure's own units.
  double error = 0;
  /// The miss is so large that a worth is only a rough guide.
  bool poor = false;
  /// How much of the miss may be the luck of the dice.
  double margin = 0;
};

/// Whether a fit that misses by so much, over means with this spread, is poor.
bool is_poor_fit(double miss, const Spread& spread, bool yes_no);

enum class Design { grid, sobol };

struct Sensitivity {
  Design design = Design::grid;
  std::size_t combinations = 0;
  /// For each combination; empty for exact odds.
  std::optional<std::uint64_t> trials{};
  /// So many had fewer, because their first trials all went one way.
  std::size_t cut_short = 0;
  /// The cap on trials came before the precision.
  bool short_of_precision = false;
  /// The scenario as it stands; empty if it cannot be played.
  std::optional<Estimate> scenario{};
  Spread spread{};
  /// The highest total index first.
  std::vector<Influence> influences{};
  /// Empty if no axis varies a number.
  std::optional<std::size_t> unit{};
  /// In the order of the axes.
  std::vector<Worth> worth{};
  /// Empty if there is no unit, or there are too many values to fit.
  std::optional<FitQuality> fit{};
};

/// Throws InputError for a bad unit, an axis too fine to estimate, a study that is too large to
/// finish, and a combination to be tried that does not fit together or that the engine refuses. No
/// trial is played.
void require_answerable(const SensitivityQuestion& question, const runner::Method& method);

/// The question's combinations.
Grid sensitivity_grid(const SensitivityQuestion& question);

/// Which parameters matter, and what is each worth? Throws as `require_answerable` does.
Sensitivity sensitivity(const SensitivityQuestion& question, Executor& executor);

}  // namespace killdice::analysis
