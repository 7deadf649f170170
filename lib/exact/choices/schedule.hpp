#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "exact/rules/states/budget.hpp"
#include "ir/form.hpp"
#include "model/choices.hpp"

/// Best play, by following every course that a game can take.
namespace killdice::exact::choices {

using ir::Id;
using ir::kNoId;
using ir::Node;
using ir::Op;
using ir::Ssa;
using rules::Budget;
using rules::Store;

/// The nodes that a game's states are made from, in the order in which they are evaluated. Draws,
/// choices and loops keep theirs, so no player is asked after a die that comes later in the rules.
/// Everything else is as early as it can be, so that what it was made from can be forgotten.
struct Schedule {
  /// It has every choice and loop, all that those and the roots depend on, and these checks.
  Schedule(const Ssa& form, const std::vector<Id>& its_roots, const std::vector<Id>& checks = {});

  const Ssa& ssa;
  std::vector<Id> roots;
  std::vector<Id> order;
  /// By node: its place in `order`, or -1; and the `loop` that it is in, or kNoId.
  std::vector<int> place;
  std::vector<Id> loop_of;
  /// Of a `loop`, its `repeat`.
  std::vector<Id> repeat_of;
  /// Of a `carried`, whether its own loop reads it.
  std::vector<bool> is_read_in_round;

  bool has(Id id) const { return place[id] >= 0; }
  /// The operands whose values a node needs when it is evaluated.
  std::vector<Id> reads(Id id) const;
  /// Those of a `loop` that it has.
  std::vector<Id> carried_by(Id loop) const;
};

/// The flags that are settled for a trial that has come to a draw or into a loop: its guard, those
/// of the loops around it, and what follows from them within the same round.
class KnownFlags {
 public:
  KnownFlags(const Schedule& schedule, Id guarded);

  bool is(Id id, bool truth) const { return known_[id] == (truth ? kTrue : kFalse); }
  /// Schedule::reads, less those that can make no difference.
  std::vector<Id> reads(Id id) const;

 private:
  enum Truth : std::uint8_t { kUnknown, kFalse, kTrue };

  void assume(Id id, bool truth);
  Truth follows(const Node& node) const;

  const Schedule& schedule_;
  std::vector<Truth> known_;
};

/// The nodes whose values a trial that is at this draw will yet need: a state. Without the flags,
/// those that will be read, needed or not.
std::vector<Id> live_at(const Schedule& schedule, Id draw, const KnownFlags* flags);

}  // namespace killdice::exact::choices
