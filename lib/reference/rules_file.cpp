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
  constexpr int kMostTrials = 8;
  constexpr std::int64_t kEnoughSteps = 100'000;
  constexpr double kWorkInStep = 4;
  language::Player player(*rules.setup);
  const Dice dice = language::random_thrower({});
  std::int64_t steps = 0;
  int trials = 0;
  try {
    for (; trials < kMostTrials && steps < kEnoughSteps; ++trials) {
      player.play(*dice);
      steps += player.steps_taken();
    }
  } catch (const model::Fault&) {  // it counts only if a trial of the run itself reaches it
    steps += player.steps_taken();
    ++trials;
  }
  return kWorkInStep * static_cast<double>(steps) / trials;
}

}  // namespace killdice::reference
