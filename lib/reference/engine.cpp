#include "reference/engine.hpp"

#include <utility>

#include "games/kinds.hpp"
#include "language/expression/evaluator.hpp"
#include "reference/games.hpp"

namespace killdice::reference {
namespace {

template <class Rules>
class GameSampler final : public model::Sampler {
 public:
  GameSampler(Rules rules, const model::Scenario& scenario, model::Expressions expressions)
      : rules_(std::move(rules)),
        values_(scenario.values),
        watch_(scenario.watch),
        expressions_(std::move(expressions)),
        block_trials_(block_trials_of(rules_)) {}

  std::uint64_t block_trials() const override { return block_trials_; }

  // -O2 would leave Boost's die out of line, where even a d6 or a d100 costs two divisions.
  [[gnu::flatten]] void play(const dice::Address& address, std::uint64_t trials,
                             model::Tally& tally, const model::Heartbeat& /*beat*/) const override {
    auto game = game_of(rules_);
    auto dice = dice_of(rules_, address);
    NoLog log;
    language::ExpressionEvaluator evaluator(values_);
    constexpr bool kCanBeWatched = requires { game.watch(watch_); };
    if constexpr (kCanBeWatched) {
      if (watch_ != model::Watch::nothing) game.watch(watch_);
    }
    for (std::uint64_t trial = 0; trial < trials; ++trial) {
      const auto& metrics = game.play(dice, log);
      if (expressions_.empty()) tally.add_trial(metrics);
      const bool fits = expressions_.empty() || evaluator.count(expressions_, metrics, tally);
      if constexpr (kCanBeWatched) {
        if (watch_ != model::Watch::nothing) game.end_trial(fits ? &tally.log : nullptr);
      }
      if (!fits) continue;
      if constexpr (requires { game.killed(); }) {
        for (const int man : game.killed()) ++tally.items[man];
      }
    }
  }

 private:
  Rules rules_;
  model::Values values_;
  model::Watch watch_;
  model::Expressions expressions_;
  std::uint64_t block_trials_;
};

}  // namespace

std::unique_ptr<model::Sampler> prepare(const model::Scenario& scenario,
                                        const model::Expressions& expressions) {
  return std::visit(
      [&]<class Rules>(const Rules& rules) -> std::unique_ptr<model::Sampler> {
        return std::make_unique<GameSampler<Rules>>(rules, scenario, expressions);
      },
      games::rules_of(scenario));
}

}  // namespace killdice::reference
