#include "reference/rules_file.hpp"

#include <utility>

#include "model/errors.hpp"

namespace killdice::reference {

std::span<const int> RulesFileGame::play(Dice& dice, EventLog& log) {
  language::Story story;
  language::set_up(rules_.setup->rulebook, rules_.values, &story);  // for what the top level prints
  const std::span<const int> metrics = player_.play(*dice, &story);
  for (language::Happening& happening : story.happenings) {
    log.events.emplace_back(event::InRulesFile{std::move(happening)});
  }
  return metrics;
}

double RulesFileGame::most_work(const games::RulesFile& rules) {
  constexpr double kWorkInStep = 4;
  return kWorkInStep * language::usual_trial(*rules.setup).steps;
}

}  // namespace killdice::reference
