#include "reference/engine.hpp"

#include <utility>

#include "games/kinds.hpp"
#include "reference/games.hpp"

namespace killdice::reference {
namespace {

template <class Rules>
class GameSampler final : public model::Sampler {
 public:
  GameSampler(Rules rules, model::Tests tests)
      : rules_(std::move(rules)),
        tests_(std::move(tests)),
        block_trials_(block_trials_of(rules_)) {}

  std::uint64_t block_trials() const override { return block_trials_; }

  // -O2 would leave Boost's die out of line, where even a d6 or a d100 costs two divisions.
  [[gnu::flatten]] void play(const dice::Address& address, std::uint64_t trials,
                             model::Tally& tally) const override {
    auto game = game_of(rules_);
    auto dice = dice_of(rules_, address);
    NoLog log;
    for (std::uint64_t trial = 0; trial < trials; ++trial) {
      tally.add_trial(game.play(dice, log), tests_);
      if constexpr (requires { game.killed(); }) {
        for (const int man : game.killed()) ++tally.items[man];
      }
    }
  }

 private:
  Rules rules_;
  model::Tests tests_;
  std::uint64_t block_trials_;
};

}  // namespace

std::unique_ptr<model::Sampler> prepare(const model::Scenario& scenario,
                                        const model::Tests& tests) {
  return std::visit(
      [&]<class Rules>(const Rules& rules) -> std::unique_ptr<model::Sampler> {
        return std::make_unique<GameSampler<Rules>>(rules, tests);
      },
      games::rules_of(scenario));
}

}  // namespace killdice::reference
