#include "reference/replay.hpp"

#include <utility>

#include "games/kinds.hpp"
#include "language/expression/evaluator.hpp"
#include "reference/games.hpp"

namespace killdice::reference {

Replay replay(const model::Scenario& scenario, std::uint64_t seed, std::uint64_t trial) {
  const auto play = [&](const auto& rules) -> Replay {
    const std::uint64_t size = block_trials_of(rules);
    auto game = game_of(rules);
    auto dice = dice_of(rules, {.seed = seed, .block = trial / size});
    NoLog silence;
    for (std::uint64_t earlier = 0; earlier < trial % size; ++earlier) game.play(dice, silence);
    EventLog log;
    const auto metrics = game.play(dice, log);
    return {std::move(log.events), {metrics.begin(), metrics.end()}, std::move(log.deeds)};
  };
  return std::visit(play, games::rules_of(scenario));
}

std::optional<std::uint64_t> find_in_block(const model::Scenario& scenario, std::uint64_t seed,
                                           std::uint64_t block, const model::Expression& test) {
  const auto search = [&](const auto& rules) -> std::optional<std::uint64_t> {
    const std::uint64_t size = block_trials_of(rules);
    auto game = game_of(rules);
    auto dice = dice_of(rules, {.seed = seed, .block = block});
    NoLog silence;
    language::ExpressionEvaluator evaluator(scenario.values);
    for (std::uint64_t trial = 0; trial < size; ++trial) {
      if (evaluator.value_of(test, game.play(dice, silence)) != 0) return block * size + trial;
    }
    return std::nullopt;
  };
  return std::visit(search, games::rules_of(scenario));
}

}  // namespace killdice::reference
