#pragma once

#include <map>
#include <span>
#include <vector>

#include "exact/rules/planning/parts.hpp"
#include "exact/rules/states/fields.hpp"
#include "ir/form.hpp"

namespace killdice::exact::rules {

using ir::Id;
using ir::Interval;
using ir::kNoId;
using ir::Node;
using ir::Op;
using ir::Ssa;

/// 0 for a trial that is sound. Then come the form's faults, and then its loops that do not end.
using FaultCode = int;

inline FaultCode code_of_fault(int fault) { return 1 + fault; }
inline FaultCode code_of_endless(const Ssa& ssa, int loop) {
  return 1 + static_cast<int>(ssa.faults.size()) + loop;
}

/// One thing to do in a region. A loop inside the region is one task.
struct Task {
  enum class Kind { pure, check, tally, draw, loop };

  Kind kind = Kind::pure;
  /// For a tally, the result's node.
  Id node = kNoId;
  /// Each once, lowest first, and no constants.
  std::vector<Id> reads{};
  std::vector<Id> gives{};
  /// For a tally, the place in Ssa::results.
  int result = 0;

  bool throws_dice() const { return kind == Kind::draw || kind == Kind::loop; }
};

/// A value that a loop carries from round to round.
struct Carried {
  enum class Role {
    state,    ///< a round reads it
    counter,  ///< rounds only add to it, and `next` is what one round adds
    last,     ///< no round reads it
  };

  Role role = Role::state;
  Id node = kNoId;
  Id first = kNoId;
  Id next = kNoId;
  std::vector<Id> afters{};
};

struct LoopParts {
  Id guard = kNoId;
  Id again = kNoId;
  std::vector<Carried> carried{};
  /// What the body reads from before the loop.
  std::vector<Id> invariants{};
  std::vector<Task> body{};
};

/// All of a compiled form that a part depends on (a backward slice), as tasks.
///
/// A trial ends at its first fault, so each check and loop reads the check before it, whose value
/// is always 0. A `loop` node's value is a FaultCode, and its `repeat` is the check of that.
struct Slice {
  Slice(const Ssa& form, const Part& part);

  const Ssa& ssa;
  /// Those of the form, but that a counter is the constant 0 in its loop, and then a few more.
  std::vector<Node> nodes;
  std::vector<Task> outermost;
  /// By their `loop` nodes.
  std::map<Id, LoopParts> loops;
};

/// Keys that hold just these values.
Shape shape_of(const Slice& slice, std::span<const Id> values);

}  // namespace killdice::exact::rules
