#pragma once

#include <cstddef>
#include <vector>

#include "analysis/statistics.hpp"

// The arithmetic of a search: from bounds on each cell's mean to the cells that are still worth
// playing. It throws no dice.
namespace killdice::analysis {

/// A cell that is still in the race.
struct Entrant {
  std::size_t setting = 0;
  /// The maximising player's choice. A setting and a plan have an entrant for each reply.
  std::size_t plan = 0;
  /// The caller's own number for it.
  std::size_t cell = 0;
  double mean = 0;
  /// Wide enough that the true mean is hardly ever outside.
  Interval bounds{};
};

/// A setting's value is the highest, over plans, of the lowest, over replies, of the mean. The race
/// is for the `places` settings whose values are nearest the target.
class Race {
 public:
  /// `entrants` are in order of setting and then plan.
  Race(std::vector<Entrant> entrants, double target, std::size_t places);

  /// The caller updates their means and bounds between calls of `drop_hopeless`.
  std::vector<Entrant>& entrants() { return entrants_; }

  /// How many are still in the race.
  std::size_t settings() const;

  /// Drops each reply, plan and setting that is beaten for sure. Returns the places in `entrants`
  /// of those whose fate more trials could still change.
  std::vector<std::size_t> drop_hopeless();

  /// Going by the means: the chosen plan and reply of each winning setting, nearest first.
  std::vector<Entrant> leaders() const;

 private:
  std::vector<Entrant> entrants_;
  double target_;
  std::size_t places_;
};

}  // namespace killdice::analysis
