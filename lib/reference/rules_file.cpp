#include "reference/rules_file.hpp"

#include <utility>

#include "language/watching/chronicler.hpp"

namespace killdice::reference {

void RulesFileGame::watch(model::Watch what) {
  if (what == model::Watch::coverage) {
    coverage_ = std::make_unique<language::CoverageCounter>(rules_.setup->rulebook, rules_.values,
                                                            rules_.setup->policy);
    player_.emplace(coverage_->setup(), coverage_.get());
  }
  // So that what only a tally or a track calls is covered too.
  player_->keep_a_log();
}

void RulesFileGame::end_trial(model::BattleLog* log) {
  if (coverage_) return coverage_->end_trial(log);
  if (log != nullptr) player_->add_log_to(*log);
}

std::span<const int> RulesFileGame::play(Dice& dice, EventLog& log) {
  language::Story story;
  language::Chronicler chronicler(rules_.setup->rulebook, rules_.values, rules_.setup->policy,
                                  story);
  language::Player player(chronicler.setup(), &chronicler);
  const std::span<const int> metrics = player.play(*dice, &story);
  told_metrics_.assign(metrics.begin(), metrics.end());
  log.deeds = chronicler.deeds();
  for (language::Happening& happening : story.happenings) {
    log.events.emplace_back(event::InRulesFile{std::move(happening)});
  }
  return told_metrics_;
}

double RulesFileGame::most_work(const games::RulesFile& rules) {
  constexpr double kWorkInStep = 4;
  return kWorkInStep * language::usual_trial(*rules.setup).steps;
}

}  // namespace killdice::reference
