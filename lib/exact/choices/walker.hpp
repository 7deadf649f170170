#pragma once

#include <memory>
#include <span>
#include <vector>

#include "exact/choices/rewards.hpp"
#include "exact/rules/states/fields.hpp"

namespace killdice::exact::choices {

using rules::Word;

/// Takes one trial of a compiled form from each *stop*, which is a draw or a choice that it really
/// comes to, on to the next. At a stop its state can be saved as a key, and taken up again.
class Walker {
 public:
  /// Besides the draws, by their places in the schedule, a trial may come to these.
  enum : int {
    kEnd = -1,
    /// A loop has gone round as often as it may, and drawn nothing.
    kEndless = -2,
    /// A count has passed what that many rounds can give it.
    kTooFar = -3,
  };
  /// Thrown where a check fails.
  struct Failed {
    int fault;
  };

  Walker(const Ssa& ssa, const model::Aim& aim, Budget& budget);

  int places() const { return static_cast<int>(code_.size()); }
  const Node& draw_at(int stop) const { return ssa_[code_[stop].node]; }
  bool has_rewards() const { return !totals_.empty(); }

  int start() { return run(0); }
  /// Goes on from a stop whose state has been loaded, with this value of its draw. It may be called
  /// again for another value.
  int go_on(int stop, double value);
  /// The value of the aim, at kEnd.
  double aim() const;

  /// Of the key of a stop. It must be asked before any is saved.
  int words(int stop) { return layout_at(stop).words; }
  /// Gives the reward that it has taken out of the state. The key must be clear.
  double save(int stop, Word* key);
  void load(int stop, const Word* key);
  /// Ssa::inputs_of_draw but for the guard, of a stop that is loaded.
  std::span<const double> inputs(int stop);

 private:
  struct Instruction {
    Op op;
    bool decimal;
    Id node;
    std::array<Id, 3> operands;
    /// Of a `loop`, the place of its `repeat`; and of that, the place where a round begins.
    int other_end = 0;
  };
  struct StopLayout {
    std::vector<Id> live{};
    std::vector<rules::BitField> fields{};
    std::vector<ir::Interval> ranges{};
    int words = 1;
    /// They are read but make no difference, and are given the same values every time.
    std::vector<Id> blanks{};
    /// Each total that is taken out here, and the live node that is made 0 by it.
    std::vector<std::pair<const Total*, Id>> shifts{};
    std::vector<Id> inputs{};
  };

  int run(int from);
  bool end_round(Id loop);
  bool is_shifted(Id id) const;
  StopLayout& layout_at(int stop);

  const Ssa& ssa_;
  const model::Aim& aim_;
  Budget& budget_;
  std::vector<Total> totals_;
  Schedule schedule_;
  std::vector<Instruction> code_;
  std::vector<std::unique_ptr<StopLayout>> layouts_;
  /// By `loop` node.
  std::vector<std::vector<Id>> carried_;
  /// By node.
  std::vector<double> values_;
  std::vector<double> loaded_;
  std::vector<double> scratch_;
};

}  // namespace killdice::exact::choices
