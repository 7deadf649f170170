#include "analysis/sensitivity/sobol_points.hpp"

#include <algorithm>
#include <bit>
#include <limits>

#include "analysis/sensitivity/scrambled_sobol.hpp"

namespace killdice::analysis {
namespace {

constexpr std::size_t kReplicates = 16;
constexpr std::size_t kUsualCombinations = 32'768;
constexpr std::size_t kFewestPoints = 64;
constexpr int kCoordinateBits = 32;

/// A mean, or a difference of means, in each half of the trials.
struct Halves {
  double first = 0;
  double second = 0;

  double mean() const { return (first + second) / 2; }
  Halves operator-(const Halves& other) const {
    return {first - other.first, second - other.second};
  }
};

/// An estimate of the product of two true values, with no bias from their noise.
double cross(const Halves& x, const Halves& y) {
  return (x.first * y.second + x.second * y.first) / 2;
}

class Average {
 public:
  void add(double value) {
    sum_ += value;
    ++count_;
  }
  double value() const {
    return count_ > 0 ? sum_ / count_ : std::numeric_limits<double>::quiet_NaN();
  }

 private:
  double sum_ = 0;
  double count_ = 0;
};

/// What swapping one axis's value does.
struct Swaps {
  Average first_order{};
  Average total{};
  /// For each step, the gain in having it rather than a value drawn at random.
  std::vector<Average> gains{};
};

}  // namespace

SobolPoints::SobolPoints(const Grid& grid, std::uint64_t seed, std::optional<std::size_t> points)
    : grid_(grid) {
  const std::size_t axes = grid.axes().size();
  const std::size_t usual =
      std::max(kFewestPoints, std::bit_floor(kUsualCombinations / kReplicates / (axes + 2)));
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
  const std::size_t first_place = cells_.size();
  const auto place_of = [&](std::size_t cell) {
    for (std::size_t place = first_place; place < cells_.size(); ++place) {
      if (cells_[place].cell == cell) return place;
    }
    cells_.push_back({cell, points_.size()});
    return cells_.size() - 1;
  };

  std::size_t a = 0;
  std::size_t b = 0;
  for (std::size_t axis = 0; axis < axes; ++axis) {
    a += offset(axis, axis);
    b += offset(axis, axes + axis);
  }
  Point point{replicate, place_of(a), place_of(b), {}};
  for (std::size_t axis = 0; axis < axes; ++axis) {
    point.swapped.push_back(place_of(a - offset(axis, axis) + offset(axis, axes + axis)));
  }
  points_.push_back(std::move(point));
}

View SobolPoints::view_without(std::size_t replicate, const std::vector<double>& means) const {
  const std::size_t halves = means.size() / size();
  const auto at = [&](std::size_t place) {
    return Halves{means[place * halves], means[(place + 1) * halves - 1]};
  };
  View view;
  Average grand;
  for (const Point& point : points_) {
    if (point.replicate == replicate) continue;
    for (const std::size_t place : {point.a, point.b}) grand.add(at(place).mean());
    view.observations.push_back({cell(point.a), at(point.a).mean()});
    view.observations.push_back({cell(point.b), at(point.b).mean()});
    for (const std::size_t place : point.swapped) {
      view.observations.push_back({cell(place), at(place).mean()});
    }
  }

  const Halves centre{grand.value(), grand.value()};
  Average variance;
  std::vector<Swaps> swaps;
  for (const rules::Axis& axis : grid_.axes()) {
    swaps.push_back({.gains = std::vector<Average>(axis.steps())});
  }
  for (const Point& point : points_) {
    if (point.replicate == replicate) continue;
    const Halves a = at(point.a) - centre;
    const Halves b = at(point.b) - centre;
    variance.add((cross(a, a) + cross(b, b)) / 2);
    for (std::size_t axis = 0; axis < swaps.size(); ++axis) {
      const Halves change = at(point.swapped[axis]) - at(point.a);
      swaps[axis].first_order.add(cross(b, change));     // Saltelli's estimator
      swaps[axis].total.add(cross(change, change) / 2);  // Jansen's
      swaps[axis].gains[grid_.step(cell(point.b), axis)].add(change.mean());
      swaps[axis].gains[grid_.step(cell(point.a), axis)].add(-change.mean());
    }
  }

  view.variance = variance.value();
  for (const Swaps& swap : swaps) {
    view.first_order.push_back(swap.first_order.value());
    view.total.push_back(swap.total.value());
    std::vector<double>& effects = view.effects.emplace_back();
    for (const Average& gain : swap.gains) effects.push_back(grand.value() + gain.value());
  }
  return view;
}

std::vector<View> SobolPoints::views(const std::vector<double>& means) const {
  std::vector<View> all = {view_without(kReplicates, means)};
  for (std::size_t replicate = 0; replicate < kReplicates; ++replicate) {
    all.push_back(view_without(replicate, means));
  }
  return all;
}

}  // namespace killdice::analysis
