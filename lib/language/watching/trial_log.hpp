#pragma once

#include <map>
#include <optional>
#include <utility>

#include "language/syntax/program.hpp"
#include "language/values/heap.hpp"
#include "model/battle_log.hpp"

namespace killdice::language {

/// A keyword of a `track`, as a place in Program::tracked.
int place_in_timeline(const Program& program, const Argument& keyword);

/// What a tally is by, as a log has it. Empty if no tally may be by that.
std::optional<model::BattleLog::By> by_in_log(Value by);

/// One trial's tallies and timeline. Writing to it throws Mistake for a value that does not suit.
class TrialLog {
 public:
  void clear();
  /// `by` is None if it was left out.
  void tally(Heap& heap, int name, Value amount, Value by);
  /// A later value for the same step takes the place of an earlier.
  void track(Heap& heap, int name, Value step, Value value);

  /// `winner` is as Rulebook::winner gives it.
  void add_to(model::BattleLog& log, int winner) const;

 private:
  struct Total {
    Value by = Value::none();
    int amount = 0;
  };
  /// By the name, and the identity of what it is by.
  std::map<std::pair<int, std::uint64_t>, Total> totals_;
  std::map<std::pair<int, int>, Value> tracked_;
};

}  // namespace killdice::language
