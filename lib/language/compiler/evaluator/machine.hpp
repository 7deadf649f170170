#pragma once

#include <cstddef>
#include <cstdint>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "language/callback.hpp"
#include "language/compiler/evaluator/facts.hpp"
#include "language/compiler/evaluator/heap.hpp"

namespace killdice::language::compiler {

/// The compiler does not take this program. The message says how to write it otherwise.
struct Declined {
  Position at;
  std::string message;
  /// A loop around it may do better unrolled.
  bool unrolling_may_help = true;
};

[[noreturn]] void decline_as_too_large(Position at);

/// Somewhere to jump to the end of: a function, a loop, or one round of a loop. Those further in
/// have higher numbers.
using JumpTarget = int;

/// The state of partial evaluation, and its control flow. Where the dice decide a branch, both
/// sides are played from the same heap, and what they changed is merged. A jump notes the heap as
/// it is; play goes on for the trials that did not jump, and the two are merged where it lands.
class Machine {
 public:
  Graph graph;
  Heap heap{graph};
  Facts facts{graph};
  /// The place in the file that faults and refusals point at.
  Position at;
  /// See Options.
  std::int64_t most_operations = 0;
  bool takes_strategies = false;
  bool keeps_every_choice = false;
  bool throws_pools_early = false;
  /// In the search for the ranges of what loops carry.
  std::int64_t nodes_seen = 0;

  Id constant(double value) { return graph.constant(value); }
  AbstractValue whole(double value) { return AbstractValue::whole(constant(value)); }
  /// The flag of the trials that come here, among those in the innermost loop's round.
  Id guard() const { return path_.empty() ? Graph::kTrue : path_.back().guard; }
  /// Every trial that came here has jumped.
  bool has_jumped() const { return jumped_; }
  /// The value as the facts show it to be here.
  AbstractValue settle(AbstractValue value);
  Id draw(Op op, Id operand, int detail = 0) {
    return graph.draw(op, graph.region(), guard(), operand, detail);
  }

  void fault_if(Id failed, std::string_view message);
  [[noreturn]] void fail(std::string_view message);
  /// The value narrowed to these kinds, with a fault if it is of another.
  AbstractValue require(AbstractValue value, Kinds kinds, std::string_view message);
  /// A fault if the value is of one of these kinds.
  void refuse(AbstractValue value, Kinds kinds, std::string_view message) {
    if (heap.may_be(value, kinds)) fault_if(heap.is_of(value, kinds), message);
  }
  [[noreturn]] void decline(std::string message) const { throw Declined{at, std::move(message)}; }
  /// Sets `most_operations`.
  void allow(std::int64_t operations);
  /// Counts a step of work, and declines a program that takes too many.
  void spend();
  void check_effort() const;

  void branch(Id flag, Action yes, Action no);
  void when(Id flag, Action yes);
  AbstractValue choose(Id flag, Callback<AbstractValue()> yes, Callback<AbstractValue()> no);
  /// `flag and then()`, where `then` is worked out only for the trials that have the flag.
  Id flag_if(Id flag, Callback<Id()> then);
  /// Branches on the value's kind, and gives `use` the value narrowed to each.
  AbstractValue by_kind(AbstractValue value, Callback<AbstractValue(Kind, AbstractValue)> use);
  /// The same for each of its atoms.
  AbstractValue by_atom(AbstractValue value, Callback<AbstractValue(Atom)> use);

  void with_target(Callback<void(JumpTarget)> body);
  void jump(JumpTarget target);

  /// A jump out of a loop region ends the round, and is made again after the loop.
  struct Barrier {
    JumpTarget round;
    Cell again;
    Cell way_out;
    std::set<JumpTarget> ways{};
  };
  /// Plays one round of a region that has just been opened.
  void play_round(Barrier& barrier, Action body);

  struct Mark {
    std::size_t heap, facts, path, jumps, targets, barriers;
    Graph::Mark graph;
  };
  Mark mark() const;
  /// Undoes everything since the mark.
  void roll_back(const Mark& mark);
  /// Whether some trials but not all have jumped past this place since the mark.
  bool has_split_since(const Mark& mark) const { return path_.size() > mark.path; }
  /// The conditions passed since the mark, as one flag.
  Id passed_since(const Mark& mark);

 private:
  /// One condition on the way here.
  struct PathCondition {
    Id flag;
    Id guard;
    /// If it says only that the trial did not jump, the innermost place that it might have to.
    JumpTarget cause;
  };
  struct Jump {
    JumpTarget target;
    /// If not, it is the only way there, and the heap is left as it is.
    bool noted;
    std::vector<PathCondition> path{};
    Heap::Changes changes{};
  };

  void pass(Id flag, JumpTarget cause);
  void unwind(const Mark& mark);
  bool play_side(Id flag, Action side, Heap::Changes& changes);
  Id condition_of(const Jump& jump, std::size_t from, JumpTarget ignored_below);
  void pass_jumps_since(const Mark& mark);

  std::vector<PathCondition> path_;
  std::vector<Jump> jumps_;
  std::vector<Mark> targets_;
  std::vector<Barrier*> barriers_;
  bool jumped_ = false;
  std::int64_t steps_ = 0;
};

}  // namespace killdice::language::compiler
