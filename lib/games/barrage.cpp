#include "games/barrage.hpp"

namespace killdice::games {
namespace {

constexpr int kTemplateSide = 4;
/// The total at each place of the centred layout, far row first.
constexpr std::array<int, kSpots> kCentredTotals = {3,  5,  7,  4,  8,  9,  10, 6,
                                                    15, 11, 12, 13, 17, 14, 16, 18};

/// A place in a grid that is centred on the origin and filled far row first, left to right.
Point grid_place(int place, int across, int deep, double spacing) {
  const int row = place / across;
  const int column = place % across;
  return {(column - (across - 1) / 2.0) * spacing, ((deep - 1) / 2.0 - row) * spacing};
}

int men_across(const Target& target) {
  if (target.formation == Formation::line) return target.men;
  int across = 1;
  while (target.formation == Formation::block && across * across < target.men) ++across;
  return across;
}

std::vector<Point> place_men(const Target& target) {
  if (!target.positions.empty()) return target.positions;
  const int across = men_across(target);
  const int deep = (target.men + across - 1) / across;
  std::vector<Point> men(target.men);
  for (int man = 0; man < target.men; ++man) {
    men[man] = grid_place(man, across, deep, target.spacing);
  }
  return men;
}

std::array<Point, kSpots> place_spots(const Template& pattern) {
  std::array<Point, kSpots> spots;
  if (!pattern.spots.empty()) {
    std::copy(pattern.spots.begin(), pattern.spots.end(), spots.begin());
    return spots;
  }
  for (int place = 0; place < kSpots; ++place) {
    const int spot = pattern.layout == Layout::grid ? place : kCentredTotals[place] - kLowestTotal;
    spots[spot] = grid_place(place, kTemplateSide, kTemplateSide, pattern.spacing);
  }
  return spots;
}

std::array<int, kSpots> count_ways(Scatter scatter) {
  std::array<int, kSpots> ways{};
  if (scatter == Scatter::uniform) {
    ways.fill(1);
    return ways;
  }
  for (int dice = 0; dice < 6 * 6 * 6; ++dice) ++ways[dice % 6 + dice / 6 % 6 + dice / 36];
  return ways;
}

}  // namespace

int Saves::needed(bool air_burst, Zone zone) const {
  if (zone == Zone::inner) return air_burst ? air_inner : ground_inner;
  if (zone == Zone::outer) return air_burst ? air_outer : ground_outer;
  return 1;
}

Ground lay_out(const Barrage& barrage) {
  return {.men = place_men(barrage.target),
          .spots = place_spots(barrage.scatter_template),
          .ways = count_ways(barrage.scatter_template.scatter),
          .inner_radius = barrage.calibre().inner,
          .outer_radius = barrage.calibre().outer,
          .circles = barrage.cover.circles,
          .rectangles = barrage.cover.rectangles};
}

}  // namespace killdice::games
