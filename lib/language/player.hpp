#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "language/interpreter/story.hpp"
#include "language/interpreter/thrower.hpp"
#include "language/rulebook.hpp"
#include "model/sampler.hpp"
#include "strategy/chooser.hpp"

namespace killdice::language {

class Machine;
class TrialLog;
struct Choosing;

/// Plays one cell's trials by the interpreter. It belongs to one thread, and the setup must outlive
/// it.
class Player {
 public:
  /// To hear of more than the choices, an observer needs a setup that was made with one. A tape is
  /// for practice.
  explicit Player(const Setup& setup, Observer* observer = nullptr, strategy::Tape* tape = nullptr);
  Player(Player&&) noexcept;
  ~Player();

  /// The value of each of the rulebook's metrics, good until the next trial. Throws Fault. With a
  /// story, it evaluates each `print` too.
  std::span<const int> play(Thrower& thrower, Story* story = nullptr);

  /// The same trial's results as the file gave them, in the order of Program::results.
  std::span<const Value> play_for_results(Thrower& thrower, Story* story = nullptr);

  /// From now on, trials evaluate each `tally` and `track`.
  void keep_a_log();
  /// Adds those of the last `play`.
  void add_log_to(model::BattleLog& log) const;

  /// Of the last trial. They are the same on every machine.
  std::int64_t steps_taken() const;
  /// Where the last trial to end in a fault did so.
  Position fault_place() const { return fault_place_; }

 private:
  const Rulebook& rulebook_;
  std::unique_ptr<Machine> machine_;
  std::unique_ptr<Choosing> choosing_;
  std::unique_ptr<TrialLog> log_;
  /// For each metric, the word of its ending, or unset.
  std::vector<Value> endings_;
  std::vector<int> metrics_;
  Position fault_place_;
};

/// See strategy::PractiseBlock.
std::vector<double> practise(const Setup& setup, const dice::Address& address, int trials,
                             strategy::Tape& tape, const model::Heartbeat& beat);

/// The mean steps of a few trials, whose dice are always the same. A file's worst case is far from
/// its usual one.
struct UsualTrial {
  double steps = 0;
  /// Whether one of them came to a fault.
  bool has_faulted = false;
};
UsualTrial usual_trial(const Setup& setup);

}  // namespace killdice::language
