#pragma once

#include <cstdint>
#include <memory>
#include <span>

#include "games/rules_file.hpp"
#include "language/player.hpp"
#include "reference/events.hpp"

namespace killdice::reference {

/// A designer's own game, played by the interpreter. Its trials throw model::Fault.
class RulesFileGame {
 public:
  using Dice = std::unique_ptr<language::Thrower>;

  explicit RulesFileGame(const games::RulesFile& rules) : rules_(rules), player_(*rules.setup) {}

  std::span<const int> play(Dice& dice, NoLog&) { return player_.play(*dice); }
  std::span<const int> play(Dice& dice, EventLog& log);

  /// What a trial costs, in the units of the other games.
  static double most_work(const games::RulesFile& rules);

 private:
  const games::RulesFile& rules_;
  language::Player player_;
};

}  // namespace killdice::reference
