#include "script.hpp"

#include "games/kinds.hpp"

namespace killdice::reference {

Trial::Trial(const model::Kind& kind, const Changes& changes, const Script& script) : kind_(kind) {
  const model::Scenario scenario = scenario_of(kind, changes);
  ScriptedDice dice(script);
  const auto play = [&]<class Rules>(const Rules& rules) {
    if constexpr (std::is_same_v<Rules, games::RulesFile>) {
      throw std::logic_error("a script is for a built-in kind");
    } else {
      const auto values = game_of(rules).play(dice, log_);
      metrics_.assign(values.begin(), values.end());
    }
  };
  std::visit(play, games::rules_of(scenario));
  if (dice.left() > 0) {
    throw std::logic_error("the trial ended with " + std::to_string(dice.left()) + " throws left");
  }
}

}  // namespace killdice::reference
