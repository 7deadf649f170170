#include "run/practice.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "games/rules_file.hpp"
#include "language/player.hpp"
#include "model/errors.hpp"
#include "run/threads.hpp"
#include "strategy/policy_gradient.hpp"
#include "vector/engine.hpp"

namespace killdice::runner {
namespace {

double tune(const char* name, double usual) { const char* v = std::getenv(name); return v ? atof(v) : usual; }
/// No analysis comes to the stages from here on, so no figure is from a trial of practice.
constexpr std::uint32_t kFirstPracticeStage = 0xD000'0000;

/// The strategy changes after each round, whose blocks can be played side by side.
struct Timetable {
  int rounds;
  int blocks;
  int block_trials;
};

Timetable timetable_for(std::uint64_t trials, double steps) {
  const double kRoundsToRoot = tune("ROUNDS", 0.2);
  const double kLongestBlock = tune("BLOCK", 4096);
  // A block's tape has an entry for each option that was offered, which is a step.
  constexpr double kMostStepsInBlock = 5e7;
  constexpr double kMostRounds = 4000;
  const auto all = static_cast<double>(trials);
  const double rounds = std::floor(std::clamp(kRoundsToRoot * std::sqrt(all), 10.0, kMostRounds));
  const double longest = std::clamp(kMostStepsInBlock / steps, 2.0, kLongestBlock);
  const double blocks = std::ceil(all / rounds / longest);
  return {static_cast<int>(rounds), static_cast<int>(blocks),
          static_cast<int>(std::ceil(all / rounds / blocks))};
}

strategy::PractiseBlock engine_for(const Method& method, const model::Scenario& scenario) {
  try {
    return vector::prepare_practice(scenario, method.instruction_set);
  } catch (const model::Refusal&) {
    return [setup = games::rules_file_of(scenario).setup](
               std::shared_ptr<const model::Policy> policy, const dice::Address& address,
               int trials, strategy::Tape& tape, const model::Heartbeat& beat) {
      return language::practise(*with_policy(*setup, std::move(policy)), address, trials, tape, beat);
    };
  }
}

}  // namespace

double steps_of_trial(const model::Scenario& scenario) {
  const auto at_random = with_policy(*games::rules_file_of(scenario).setup, nullptr);
  return std::max(language::usual_trial(*at_random).steps, 1.0);
}

std::uint64_t practice_of(const model::Scenario& scenario) {
  if (scenario.play.practice) return *scenario.play.practice;
  const double kStepsOfPractice = tune("STEPS", 1.5e9);
  constexpr double kMostByDefault = 2e6;
  const double trials = std::clamp<double>(kStepsOfPractice / steps_of_trial(scenario), model::kLeastPractice, kMostByDefault);
  // To one figure, so that the cells of a sweep mostly have the same.
  std::uint64_t unit = 1;
  while (10.0 * static_cast<double>(unit) <= trials) unit *= 10;
  return static_cast<std::uint64_t>(std::llround(trials / static_cast<double>(unit))) * unit;
}

model::Policy learn(const Method& method, const model::Scenario& scenario,
                    std::array<bool, model::kSides> learns, const model::Heartbeat& beat) {
  const int decisions = scenario.kind->choices.decisions();
  const std::uint64_t trials = practice_of(scenario);
  const Timetable timetable = timetable_for(trials, steps_of_trial(scenario));
  model::Policy policy(scenario.play, decisions);
  strategy::PolicyGradient learner(policy, learns, timetable.rounds);
  const strategy::PractiseBlock play = engine_for(method, games::with_policy(scenario, *learner.policy()));

  std::vector<strategy::Lesson> lessons(timetable.blocks);
  for (int round = 0; round < timetable.rounds; ++round) {
    const std::shared_ptr<const model::Policy> played = learner.policy();
    share_out(method, timetable.blocks, [&](int block) {
      beat(0);
      const dice::Address address = {method.seed, kFirstPracticeStage + scenario.play.attempt,
                                     std::uint64_t{1} * round * timetable.blocks + block};
      strategy::Tape tape{learns};
      const std::vector<double> aims = play(played, address, timetable.block_trials, tape, beat);
      lessons[block] = {tape, aims, decisions};
    });
    learner.step(lessons);
  }
  for (int side = 0; side < model::kSides; ++side) {
    if (!learns[side]) continue;
    model::Strategy learned = learner.strategy(side);
    learned.practice = trials;
    learned.aim = scenario.aim.name;
    policy.strategies[side] = model::seal(std::move(learned));
  }
  return policy;
}

}  // namespace killdice::runner
