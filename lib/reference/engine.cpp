#include "reference/engine.hpp"

#include <utility>

#include "reference/dice.hpp"
#include "reference/games.hpp"

namespace killdice::reference {
namespace {

template <class Rules>
class GameSampler final : public rules::Sampler {
 public:
  GameSampler(Rules rules, rules::Tests tests)
      : rules_(std::move(rules)),
        tests_(std::move(tests)),
        block_trials_(block_trials_of(rules_)) {}

  std::uint64_t block_trials() const override { return block_trials_; }

  // -O2 would leave Boost's die out of line, where even a d6 or a d100 costs two divisions.
  [[gnu::flatten]] void play(const dice::Address& address, std::uint64_t trials,
                             rules::Tally& tally) const override {
    auto game = game_of(rules_);
    RandomDice dice(address);
    NoLog log;
    for (std::uint64_t trial = 0; trial < trials; ++trial) {
      tally.add_trial(game.play(dice, log), tests_);
      if constexpr (requires { game.killed(); }) {
        for (const int man : game.killed()) ++tally.men[man];
      }
    }
  }

 private:
  Rules rules_;
  rules::Tests tests_;
  std::uint64_t block_trials_;
};

}  // namespace

std::unique_ptr<rules::Sampler> prepare(const rules::Scenario& scenario,
                                        const rules::Tests& tests) {
  return std::visit(
      [&]<class Rules>(const Rules& rules) -> std::unique_ptr<rules::Sampler> {
        return std::make_unique<GameSampler<Rules>>(rules, tests);
      },
      scenario.rules);
}

}  // namespace killdice::reference
