#pragma once

#include <array>
#include <vector>

// The table from above, in inches from the aim point: x across the line of fire, y away from the
// mortar. A point on an edge, to within 1e-9, is inside.
namespace killdice::games {

inline constexpr int kSpots = 16;       ///< on the template
inline constexpr int kLowestTotal = 3;  ///< of the three dice, which gives the first spot

struct Point {
  double x = 0;
  double y = 0;
};

struct Circle {
  Point centre;
  double radius = 0;

  bool contains(Point point) const;
};

struct Rectangle {
  Point centre;
  double width = 0;
  double depth = 0;

  bool contains(Point point) const;
};

/// Where a man stands in relation to a burst.
enum class Zone { inner, outer, clear };

struct Ground {
  /// In placing order.
  std::vector<Point> men;
  /// From the template's centre, for the totals 3 to 18.
  std::array<Point, kSpots> spots;
  /// The throws that give each spot: of 216 for three dice, or of 16.
  std::array<int, kSpots> ways{};
  double inner_radius = 0;
  double outer_radius = 0;
  std::vector<Circle> circles;
  std::vector<Rectangle> rectangles;

  int total_ways() const;
  /// Where a bomb lands on this spot (from 0) when the ranging missed by `miss` inches.
  Point landing(int spot, int miss) const { return {spots[spot].x, spots[spot].y + miss}; }
  bool in_cover(Point burst) const;
  Zone zone(Point burst, Point man) const;
};

}  // namespace killdice::games
