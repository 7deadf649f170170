// What the plain C++ games share. Each plays the file of its name in tests/data/language/games, die
// by die, with every parameter at its default but the size of the forces.
#pragma once

#include <array>
#include <boost/random/mersenne_twister.hpp>
#include <boost/random/uniform_int_distribution.hpp>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <string_view>
#include <vector>

namespace killdice::plain {

class Dice {
 public:
  explicit Dice(std::uint32_t seed) : random_(seed) {}

  int roll(int sides) { return boost::random::uniform_int_distribution<int>(1, sides)(random_); }

  /// Flattened, so that Boost divides by a constant.
  template <int kSides>
  [[gnu::flatten]] int roll() {
    return roll(kSides);
  }

  int d6() { return roll<6>(); }
  int two_d6() { return d6() + d6(); }
  bool heads() { return roll<2>() == 1; }

  /// A place in a list of `length` items.
  int place(std::size_t length) { return roll(static_cast<int>(length)) - 1; }

  /// How many of `dice` throws show `need` or more.
  template <int kSides = 6>
  [[gnu::flatten]] int at_least(int dice, int need) {
    int scored = 0;
    for (int die = 0; die < dice; ++die) scored += roll<kSides>() >= need ? 1 : 0;
    return scored;
  }

 private:
  boost::random::mt19937 random_;
};

struct Point {
  double x = 0;
  double y = 0;
};

inline double squared_distance(Point a, Point b) {
  return (a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y);
}

inline double distance(Point a, Point b) { return std::sqrt(squared_distance(a, b)); }

/// The first of the units that are nearest, or null if there are none. Two squares that differ can
/// have one root, so the roots decide, as they do in a rules file.
template <class Unit>
Unit* nearest(Point from, const std::vector<Unit*>& units) {
  Unit* found = nullptr;
  double least_square = std::numeric_limits<double>::infinity();
  double least = least_square;
  for (Unit* unit : units) {
    const double square = squared_distance(from, unit->at);
    if (square >= least_square) continue;
    least_square = square;
    if (const double root = std::sqrt(square); root < least) {
      least = root;
      found = unit;
    }
  }
  return found;
}

/// The first of the items whose `key` is least. There must be one.
template <class Items, class Key>
auto least_by(Items& items, Key key) {
  auto found = items.begin();
  int least = key(*found);
  for (auto item = found + 1; item != items.end(); ++item) {
    if (const int value = key(*item); value < least) {
      least = value;
      found = item;
    }
  }
  return found;
}

/// Makes `pointers` a list of all the units.
template <class Unit>
void point_at(std::vector<Unit>& units, std::vector<Unit*>& pointers) {
  pointers.resize(units.size());
  for (std::size_t i = 0; i < units.size(); ++i) pointers[i] = &units[i];
}

struct Job {
  std::uint64_t trials = 0;
  std::uint32_t seed = 0;
  int size = 0;
};

struct Histogram {
  std::string_view metric;
  /// By value, from 0.
  std::vector<std::uint64_t> counts;
};

using Tally = std::vector<Histogram>;

/// A `Game` names its results in `kMetrics`, and its `play` gives them for one trial. None is
/// below 0.
template <class Game>
Tally tally_trials(const Job& job) {
  Game game(job);
  Tally tally;
  for (const std::string_view metric : Game::kMetrics) tally.push_back({metric, {}});
  for (std::uint64_t trial = 0; trial < job.trials; ++trial) {
    const std::array<int, Game::kMetrics.size()> results = game.play();
    for (std::size_t i = 0; i < results.size(); ++i) {
      std::vector<std::uint64_t>& counts = tally[i].counts;
      const auto value = static_cast<std::size_t>(results[i]);
      if (value >= counts.size()) counts.resize(value + 1);
      ++counts[value];
    }
  }
  return tally;
}

Tally play_armour(const Job& job);
Tally play_cards(const Job& job);
Tally play_companies(const Job& job);
Tally play_fleets(const Job& job);
Tally play_gangs(const Job& job);
Tally play_hedgerow(const Job& job);
Tally play_platoon(const Job& job);
Tally play_ships(const Job& job);

}  // namespace killdice::plain
