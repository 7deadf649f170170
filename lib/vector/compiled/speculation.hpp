#pragma once

#include <map>

#include "vector/compiled/plan.hpp"

// Nothing bounds a loop's counter but the dice, and intervals often cannot see that a number stays
// above 0. So a narrow range is speculated for what a loop carries, and checked in every round.
// When a check fails the range is widened, and the block is played again. The draws do not depend
// on these ranges, so it has the same trials as before.
namespace killdice::vector {

class Speculation {
 public:
  /// At first a number is taken to stay from 0 to this.
  static constexpr double kUsualReach = 100;
  explicit Speculation(double first_reach = kUsualReach) : first_reach_(first_reach) {}

  /// Makes room for what a carried node, by its `detail`, was seen to reach.
  void widen(int carried, ir::Interval seen);

  /// The form with the speculated ranges on its carried nodes. A chance of a whole per cent
  /// that depends on the dice becomes a die, and a fair die that is the same in every trial has
  /// its sides as its `detail`.
  ir::Ssa narrowed(const ir::Ssa& ssa) const;

 private:
  double first_reach_;
  std::map<int, ir::Interval> widened_;
};

}  // namespace killdice::vector
