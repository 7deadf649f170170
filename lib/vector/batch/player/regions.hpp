#pragma once

#include "vector/batch/machine/machine.hpp"

// When to compact. A *region* is the rest of a block, or a loop's remaining rounds. Each has a Site
// that learns what it costs, from counted work and never from a clock, so every machine makes the
// same choices and throws the same dice.
namespace killdice::vector::batch {

struct Site {
  /// The passes that one run of the region takes, or one round of a loop, at its own level.
  float passes = 0;
  /// The passes along the longer rows that it takes to move its cells; 0 until they have been
  /// moved.
  float moving = 0;
  /// Of what may be played apart: how often it has been played, what each of the interpreter's
  /// steps cost the last time, and the sum of the shares that playing apart has been seen to save.
  unsigned runs = 0;
  float step_cost = 0;
  float gain = 0;
  /// Of an expression: it has gone wrong in lanes that would not have come to it.
  bool has_faulted = false;
};

/// Whether so few lanes are active that a level could be much shorter.
inline bool is_sparse(const Machine& m) {
  return 4 * length_for(m.active().count) <= 3 * m.columns.length();
}

/// Plays the region, in a level of its own if that pays.
void play_region(Machine& m, Site& site, Callback<void()> region);

/// Plays the region for each number of the column in turn, each in a level of its own, if that has
/// been the cheaper way. Whatever the number chose is then the same in all lanes of the level.
void play_apart(Machine& m, Site& site, const Column& number, bool is_likely,
                Callback<void()> region);

/// Takes a loop through its rounds. It moves the lanes that are left to a new level once the work
/// wasted on idle ones has come to what that costs, which is within twice the best that foresight
/// could do (the ski-rental rule).
class Rounds {
 public:
  Rounds(Machine& m, Site& site, const Position& at)
      : m_(m),
        site_(site),
        at_(at),
        depth_(m.columns.depth()),
        first_choice_(m.store.choices_made) {}

  /// `steps` is what the interpreter counts for the round. Faults if the loop may never end.
  void begin_round(int steps);
  /// Leaves the levels that it has entered.
  void finish();

 private:
  void end_round();

  Machine& m_;
  Site& site_;
  const Position& at_;
  int depth_;
  std::uint64_t first_choice_;
  double wasted_ = 0;
  /// A lane's own steps are not known, so the mean over each round's lanes stands in.
  double mean_steps_ = 0;
  /// When the round began.
  int lanes_ = 0;
  std::int64_t steps_before_ = 0;
  std::int64_t work_before_ = 0;
};

[[noreturn]] void fail_as_endless(Machine& m, const Position& at);

}  // namespace killdice::vector::batch
