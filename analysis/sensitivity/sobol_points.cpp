#include "analysis/sensitivity/sobol_points.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <limits>

#include "analysis/axes.hpp"
#include "model/errors.hpp"

namespace killdice::analysis {
namespace {

constexpr std::size_t kReplicates = 16;
constexpr std::size_t kUsualCombinations = 32'768;
constexpr std::size_t kFewestPoints = 64;
constexpr int kCoordinateBits = 32;

/// A mean, or a difference of means, in each part of the trials.
struct Parts {
  double first = 0;
  double second = 0;

  double mean(double first_share) const { return first_share * first + (1 - first_share) * second; }
  /// The square of the true value, with no bias from the noise.
  double square() const { return first * second; }
  Parts operator-(const Parts& other) const { return {first - other.first, second - other.second}; }
};

struct Sum {
  double sum = 0;
  double count = 0;

  void operator+=(const Sum& other) {
    sum += other.sum;
    count += other.count;
  }
  double mean() const { return count > 0 ? sum / count : std::numeric_limits<double>::quiet_NaN(); }
};

/// Values from independent replicates.
class Sample {
 public:
  /// Values come in the order of their replicates.
  void add(double value, std::size_t replicate) {
    if (replicate != replicate_) this_replicate_ = {};
    replicate_ = replicate;
    products_.sum += value * (all_.sum - this_replicate_.sum);
    products_.count += all_.count - this_replicate_.count;
    all_ += {value, 1};
    this_replicate_ += {value, 1};
  }

  double mean() const { return all_.mean(); }
  /// Of values from different replicates. Their mean is the square of the true mean, with no bias.
  const Sum& products() const { return products_; }

 private:
  Sum all_;
  Sum this_replicate_;
  Sum products_;
  std::size_t replicate_ = 0;
};

/// What swapping one axis's value does.
struct Swaps {
  Sum total{};
  /// For each step, the gain in having it rather than a value drawn at random.
  std::vector<Sample> gains{};

  /// The variance of the gains. For axes of a few values this is far steadier than Saltelli's
  /// estimator, whose error grows with the whole variance.
  double first_order() const {
    Sum squares;
    for (const Sample& gain : gains) squares += gain.products();
    return squares.mean();
  }
};

/// Each replicate must meet each step, or its effect and the jackknife's interval are guesswork.
void require_coarse_axes(const Grid& grid, std::size_t most_steps) {
  for (std::size_t axis = 0; axis < grid.axes().size(); ++axis) {
    const std::size_t steps = grid.axes()[axis].steps();
    if (steps <= most_steps) continue;
    throw model::InputError(fmt::format(
        "{} has {} values, which is too fine to estimate: the combinations are too many to play "
        "them all, and a sample would meet each value too seldom; take longer steps, to {} values "
        "or fewer",
        axis_name(grid, axis), steps, most_steps));
  }
}

}  // namespace

SobolPoints::SobolPoints(const Grid& grid, std::uint64_t seed, std::optional<std::size_t> points)
    : grid_(grid) {
  const std::size_t axes = grid.axes().size();
  const std::size_t usual =
      std::max(kFewestPoints, std::bit_floor(kUsualCombinations / kReplicates / (axes + 2)));
  require_coarse_axes(grid, points.value_or(usual));
  for (std::size_t replicate = 0; replicate < kReplicates; ++replicate) {
    for (const UnitPoint& point :
         scrambled_sobol(points.value_or(usual), 2 * axes, seed, replicate)) {
      add_point(replicate, point);
    }
  }
}

void SobolPoints::add_point(std::size_t replicate, const std::vector<std::uint32_t>& coordinates) {
  const std::size_t axes = grid_.axes().size();
  const auto offset = [&](std::size_t axis, std::size_t dimension) {
    const std::uint64_t steps = grid_.axes()[axis].steps();
    return (coordinates[dimension] * steps >> kCoordinateBits) * grid_.stride(axis);
  };
  const std::size_t first_index = cells_.size();
  const auto index_of = [&](std::uint64_t cell) {
    for (std::size_t index = first_index; index < cells_.size(); ++index) {
      if (cells_[index].cell == cell) return index;
    }
    cells_.push_back({cell, points_.size()});
    return cells_.size() - 1;
  };

  std::uint64_t a = 0;
  std::uint64_t b = 0;
  for (std::size_t axis = 0; axis < axes; ++axis) {
    a += offset(axis, axis);
    b += offset(axis, axes + axis);
  }
  Point point{replicate, index_of(a), index_of(b), {}};
  for (std::size_t axis = 0; axis < axes; ++axis) {
    point.swapped.push_back(index_of(a - offset(axis, axis) + offset(axis, axes + axis)));
  }
  points_.push_back(std::move(point));
}

View SobolPoints::view_without(std::size_t replicate, const std::vector<double>& means,
                               double first_share) const {
  const std::size_t parts = means.size() / size();
  const auto at = [&](std::size_t index) {
    return Parts{means[index * parts], means[(index + 1) * parts - 1]};
  };
  View view;
  Sum grand;
  for (const Point& point : points_) {
    if (point.replicate == replicate) continue;
    for (const std::size_t index : {point.a, point.b}) grand += {at(index).mean(first_share), 1};
    view.observations.push_back({cell(point.a), at(point.a).mean(first_share)});
    view.observations.push_back({cell(point.b), at(point.b).mean(first_share)});
    for (const std::size_t index : point.swapped) {
      view.observations.push_back({cell(index), at(index).mean(first_share)});
    }
  }

  const Parts centre{grand.mean(), grand.mean()};
  Sum variance;
  std::vector<Swaps> swaps;
  for (const model::Axis& axis : grid_.axes()) {
    swaps.push_back({.gains = std::vector<Sample>(axis.steps())});
  }
  for (const Point& point : points_) {
    if (point.replicate == replicate) continue;
    const Parts a = at(point.a) - centre;
    const Parts b = at(point.b) - centre;
    variance += {a.square() + b.square(), 2};
    for (std::size_t axis = 0; axis < swaps.size(); ++axis) {
      const Parts change = at(point.swapped[axis]) - at(point.a);
      swaps[axis].total += {change.square() / 2, 1};  // Jansen's estimator
      swaps[axis].gains[grid_.step(cell(point.b), axis)].add(change.mean(first_share),
                                                             point.replicate);
      swaps[axis].gains[grid_.step(cell(point.a), axis)].add(-change.mean(first_share),
                                                             point.replicate);
    }
  }

  view.variance = variance.mean();
  for (const Swaps& swap : swaps) {
    view.first_order.push_back(swap.first_order());
    view.total.push_back(swap.total.mean());
    std::vector<double>& effects = view.effects.emplace_back();
    for (const Sample& gain : swap.gains) effects.push_back(grand.mean() + gain.mean());
  }
  return view;
}

std::vector<View> SobolPoints::views(const std::vector<double>& means, double first_share) const {
  std::vector<View> all = {view_without(kReplicates, means, first_share)};
  for (std::size_t replicate = 0; replicate < kReplicates; ++replicate) {
    all.push_back(view_without(replicate, means, first_share));
  }
  return all;
}

}  // namespace killdice::analysis
