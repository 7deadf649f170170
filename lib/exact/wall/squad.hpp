#pragma once

#include <array>

#include "exact/chances.hpp"
#include "games/wall.hpp"

// One squad under fire. Its state is the number of boxes that are circled or struck out on its
// sheet. It comes to the wall fresh, so it has been hit exactly if that number is not 0.
namespace killdice::exact {

/// What a squad is doing once the fire and its reaction are over. A standing squad's status also
/// tells its men.
namespace status {
inline constexpr int kDead = 0;
inline constexpr int kFellBack = 1;
inline constexpr int kSurrendered = 2;
constexpr int standing(int men) { return kSurrendered + men; }
constexpr int count(int squad_men) { return standing(squad_men) + 1; }
}  // namespace status

/// Three views of one squad's part in the fight. Each adds up to the same weight.
struct Fate {
  std::array<double, status::count(games::kMostMen)> status{};
  std::array<double, games::kMostMen + 1> killed{};
  std::array<double, games::kMostMen + 1> grenades{};
};

/// The chances of a reaction test's results.
struct Reaction {
  double stands = 0;
  double falls_back = 0;
  double surrenders = 0;
};

/// The test of a squad that has `men` left, with `penalty` added to the roll.
Reaction react(const games::WallRules& wall, int men, int penalty = 0);

/// The boxes on a whole sheet. More hits than this can do no more.
int sheet_size(const games::WallRules& wall);
int men_left(const games::WallRules& wall, int circled);

/// The boxes circled after a volley, from those before it and the hits.
Distribution take_hits(const games::WallRules& wall, const Distribution& circled,
                       const Distribution& hits);

/// The fate of a squad that ends the fire with these boxes circled. It threw `grenades` with
/// `throw_chance` (in percent), and otherwise none.
Fate fate_of(const games::WallRules& wall, const Distribution& circled, int grenades = 0,
             int throw_chance = 0);

}  // namespace killdice::exact
