#pragma once

#include <stop_token>
#include <vector>

#include "exact/wall/rosters.hpp"

namespace killdice::exact {

/// How the assault went for one side.
struct SideResult {
  /// The chances that no squad of its own stood after the fire; that only its own did; and that it
  /// won or lost a melee.
  double driven_off = 0;
  double unopposed = 0;
  double won_melee = 0;
  double lost_melee = 0;
  Distribution killed;
  Distribution grenades;
  Distribution fell_back;
  Distribution surrendered;
};

/// Gathers one side's rosters by what the melee makes of them, so that the tests after it are
/// worked out once, at the end.
class Side {
 public:
  /// `ties_won` is the tie rule that favours this side.
  Side(const games::WallRules& wall, int squads, int enemy_squads, games::Ties ties_won);

  const Rosters& rosters() const { return rosters_; }

  /// Adds the fights in which this side fares as `line` and, independently, the enemy has
  /// `enemy_men` standing.
  void add(const Line& line, const Distribution& enemy_men);

  SideResult finish(const std::stop_token& stop) const;

 private:
  struct Melee {
    double none = 0;
    double won = 0;
    double lost = 0;
  };

  Melee melee_against(std::size_t men, const Distribution& enemy_men) const;

  const games::WallRules& wall_;
  Rosters rosters_;
  /// By this side's standing men and then the enemy's.
  std::vector<std::vector<Melee>> contests_;
  std::vector<Melee> by_roster_;
  Distribution killed_;
  Distribution grenades_;
};

}  // namespace killdice::exact
