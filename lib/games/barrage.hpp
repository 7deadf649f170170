#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <vector>

#include "games/ground.hpp"

namespace killdice::games {

inline constexpr int kSaveSides = 6;

enum class Calibre { light, medium, heavy };
enum class Scatter { three_dice, uniform };
enum class Layout { grid, centred };
enum class Formation { line, column, block };

struct Mortar {
  Calibre calibre = Calibre::medium;
  int tubes = 0;
  int rounds = 0;
  int move_limit = 0;
  /// Whether `rounds` is the most that the moves can allow, and not a number of the designer's.
  bool all_rounds = false;
};

struct CalibreRules {
  int rate = 0;
  double inner = 0;
  double outer = 0;
};

/// The least that a man must roll to live; 7 is no save.
struct Saves {
  int ground_inner = 0;
  int ground_outer = 0;
  int air_inner = 0;
  int air_outer = 0;

  /// The save in a zone; 1, which cannot fail, for a man who is clear of the burst.
  int needed(bool air_burst, Zone zone) const;
};

struct Ranging {
  bool registered = false;
  int range = 0;
  int error = 0;
  int correction = 0;
  int seen_chance = 0;
  int tolerance = 0;
  int max_moves = 0;

  double first_spread() const { return error * range / 100.0; }
  double spread_after(int seen_miss_size) const { return correction * seen_miss_size / 100.0; }
};

struct Template {
  Scatter scatter = Scatter::three_dice;
  Layout layout = Layout::grid;
  double spacing = 0;
  std::vector<Point> spots;
};

struct Target {
  int men = 0;
  Formation formation = Formation::line;
  double spacing = 0;
  std::vector<Point> positions;
};

struct Cover {
  int canopy_chance = 0;
  std::vector<Circle> circles;
  std::vector<Rectangle> rectangles;
};

/// Mortar fire on men who stand still, after the rules in Wargamer's Newsletter 174 (1976).
struct Barrage {
  Mortar mortar;
  std::array<CalibreRules, 3> calibres;
  Saves save;
  Ranging ranging;
  Template scatter_template;
  Target target;
  Cover cover;

  const CalibreRules& calibre() const { return calibres[static_cast<int>(mortar.calibre)]; }
  /// The move on which the observer gives up.
  int most_ranging_moves() const { return std::min(ranging.max_moves, mortar.move_limit); }
  /// The bombs that one tube has time for.
  int rounds_after(int ranging_moves) const {
    return std::min(mortar.rounds, calibre().rate * (mortar.move_limit - ranging_moves));
  }
  /// The moves that the whole barrage takes.
  int moves_after(int ranging_moves) const {
    return ranging_moves + (rounds_after(ranging_moves) + calibre().rate - 1) / calibre().rate;
  }
};

/// Places the men, the template's spots and the cover.
Ground lay_out(const Barrage& barrage);

/// Each metric's index in a barrage's results.
namespace barrage_metric {
enum : std::size_t { killed, wiped_out, miss, ranging_moves, moves, bombs, air_bursts, count };
}  // namespace barrage_metric

}  // namespace killdice::games
