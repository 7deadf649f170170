#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "exact/wall/squad.hpp"

namespace killdice::exact {

/// How many of a side's squads have each status, the dead left out. Which squad has which makes no
/// difference to the melee or to the tests after it.
struct Roster {
  std::array<std::uint8_t, status::count(games::kMostMen)> squads{};
  std::uint16_t standing_squads = 0;
  std::uint16_t standing_men = 0;
};

/// What the fire has done to the first `squads` squads of a side. The three distributions each add
/// up to the same weight, and are empty while that is 0.
struct Line {
  int squads = 0;
  /// By the roster's number.
  Distribution rosters{};
  Distribution killed{};
  Distribution grenades{};

  /// A line of no squads yet.
  static Line start(double weight) { return {0, {weight}, {weight}, {weight}}; }
  bool empty() const { return rosters.empty(); }
  /// Adds another way for the same squads to fare.
  void merge(Line other);
};

/// The number of rosters that `squads` squads can have.
double count_rosters(int squads, int squad_men);

/// Numbers every roster of a side. Those of fewer squads come first, so one table serves a line of
/// any length.
class Rosters {
 public:
  Rosters(int squads, int squad_men);

  std::size_t size() const { return rosters_.size(); }
  const Roster& operator[](std::size_t number) const { return rosters_[number]; }

  /// Adds to `longer` the chances of `line` with one more squad, whose fate is independent of it.
  void extend(const Line& line, const Fate& fate, Line& longer) const;
  Distribution standing_men(const Line& line) const;

 private:
  int squad_men_;
  int statuses_;
  /// The rosters of 0, 1, 2... squads.
  std::vector<std::size_t> counts_;
  std::vector<Roster> rosters_;
  /// For each roster and status, the roster with one more squad of that status.
  std::vector<std::uint32_t> with_one_more_;
};

}  // namespace killdice::exact
