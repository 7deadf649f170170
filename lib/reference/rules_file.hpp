#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>

#include "games/rules_file.hpp"
#include "language/player.hpp"
#include "language/watching/coverage.hpp"
#include "reference/events.hpp"

namespace killdice::reference {

/// A designer's own game, played by the interpreter. Its trials throw model::Fault.
class RulesFileGame {
 public:
  using Dice = std::unique_ptr<language::Thrower>;

  explicit RulesFileGame(const games::RulesFile& rules)
      : rules_(rules), player_(std::in_place, *rules.setup) {}

  /// Before any trial.
  void watch(model::Watch what);
  /// After each trial of a game that is watched. The log is null for a trial that is not counted.
  void end_trial(model::BattleLog* log);

  std::span<const int> play(Dice& dice, NoLog&) { return player_->play(*dice); }
  std::span<const int> play(Dice& dice, EventLog& log);

  /// What a trial costs, in the units of the other games.
  static double most_work(const games::RulesFile& rules);

 private:
  const games::RulesFile& rules_;
  std::unique_ptr<language::CoverageCounter> coverage_;
  std::optional<language::Player> player_;
  std::vector<int> told_metrics_;
};

}  // namespace killdice::reference
