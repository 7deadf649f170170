#include "games/ground.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace killdice::games {
namespace {

constexpr double kEdge = 1e-9;

}  // namespace

bool Circle::contains(Point point) const {
  const double dx = point.x - centre.x;
  const double dy = point.y - centre.y;
  return dx * dx + dy * dy <= (radius + kEdge) * (radius + kEdge);
}

bool Rectangle::contains(Point point) const {
  return std::abs(point.x - centre.x) <= width / 2 + kEdge &&
         std::abs(point.y - centre.y) <= depth / 2 + kEdge;
}

int Ground::total_ways() const { return std::accumulate(ways.begin(), ways.end(), 0); }

bool Ground::in_cover(Point burst) const {
  const auto covers = [&](const auto& shape) { return shape.contains(burst); };
  return std::any_of(circles.begin(), circles.end(), covers) ||
         std::any_of(rectangles.begin(), rectangles.end(), covers);
}

Zone Ground::zone(Point burst, Point man) const {
  if (!Circle{burst, outer_radius}.contains(man)) return Zone::clear;
  return Circle{burst, inner_radius}.contains(man) ? Zone::inner : Zone::outer;
}

}  // namespace killdice::games
