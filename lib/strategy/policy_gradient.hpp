#pragma once

#include <array>
#include <memory>
#include <span>
#include <vector>

#include "strategy/chooser.hpp"

namespace killdice::strategy {

/// What one block of practice has to teach.
struct Lesson {
  struct Slope {
    /// The sum over the block's choices, and the sum of their squares.
    double sum = 0;
    double squares = 0;
  };

  /// `aims` has each trial's value of the aim.
  Lesson(const Tape& tape, std::span<const double> aims, int decisions);
  Lesson() = default;

  /// By decision and then by feature: how its side's mean score goes with that weight.
  std::vector<model::KeyMap<Slope>> slopes;
  double variance_of_aim = 0;
};

/// Learns from final results alone, by the REINFORCE policy gradient (Williams, 1992) on the
/// features' weights. Two sides that learn do so together, each from the same trials.
///
/// Each weight's step is divided by the recent size of its slope (RMSProp), so rare features learn
/// as fast as the evidence allows. Two learners would chase each other round in circles, which
/// three things stop: each plays as if its last step were taken again (an optimistic gradient),
/// weights decay, and the strategy is the average over the later half of the rounds
/// (Polyak-Ruppert). Options that are left with a small chance are then dropped (thresholding).
///
/// All of it is in the four operations and the square root, in a fixed order, so it comes out the
/// same on every machine.
class PolicyGradient {
 public:
  /// The learning sides' strategies in `start` are not used.
  PolicyGradient(model::Policy start, std::array<bool, model::kSides> learns, int rounds);

  /// An empty one for its trials.
  Tape tape() const { return {learns_, learns_[0] && learns_[1] ? kTrembles : 0}; }
  /// The one to play in the next round.
  std::shared_ptr<const model::Policy> policy() const;
  /// Before the first round, from a few trials of its policy: a decision has a weight for each
  /// whole situation only if those come up again and again. If they are also few it has no other
  /// weights, since shared ones can rule an option out before its one good situation is found.
  void choose_forms(const Tape& tape);
  /// Ends a round.
  void step(std::span<const Lesson> lessons);
  /// After the last round. It lacks its practice and its aim.
  model::Strategy strategy(int side) const;

 private:
  static constexpr double kTrembles = 0.01;

  struct Weight {
    double value = 0;
    double last_step = 0;
    double mean_square = 0;
    /// Over the rounds that are averaged.
    double total = 0;
    Lesson::Slope slope{};
  };
  struct Decision {
    model::Tactic::Form form = model::Tactic::Form::weights_and_table;
    model::KeyMap<Weight> weights{};
  };

  void take_in(Decision& decision, const model::KeyMap<Lesson::Slope>& slopes);
  model::Strategy strategy_of(int side, double (*number)(const Weight&), double scale) const;

  model::Policy start_;
  std::array<bool, model::kSides> learns_;
  int rounds_;
  int round_ = 0;
  std::vector<Decision> decisions_;
};

}  // namespace killdice::strategy
