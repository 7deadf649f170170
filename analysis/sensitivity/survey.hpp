#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "analysis/sensitivity.hpp"

// What the whole grid and the Sobol points have in common. Each is played in independent
// replicates, and intervals come from how a figure moves when one replicate is left out.
namespace killdice::analysis {

struct Observation {
  std::size_t cell = 0;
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
  /// The trials behind an effect, at the least; empty for exact odds.
  std::optional<double> trials{};

  const View& whole() const { return views.front(); }

  /// Works out a figure from each view, by its place, and gives the first with the jackknife's
  /// interval. Empty if any is not finite.
  std::optional<Figure> figure(const std::function<double(std::size_t view)>& work_out,
                               double alpha = kAlpha) const;
};

/// A way to choose combinations and to take their variance apart.
class Sampling {
 public:
  virtual ~Sampling() = default;

  /// The cells to play. A cell may come more than once.
  virtual std::size_t size() const = 0;
  virtual std::size_t cell(std::size_t place) const = 0;
  /// With dice, each is played in this many independent parts, and `stage` gives their stages.
  virtual std::size_t parts() const = 0;
  virtual std::uint32_t stage(std::size_t place, std::size_t part) const = 0;

  /// `means` has each part's mean, place after place; or just one for each place, if it is exact.
  virtual std::vector<View> views(const std::vector<double>& means) const = 0;
};

}  // namespace killdice::analysis
