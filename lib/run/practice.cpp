#include "run/practice.hpp"

#include <algorithm>
#include <cmath>
#include <list>
#include <mutex>

#include "games/rules_file.hpp"
#include "language/player.hpp"
#include "model/errors.hpp"
#include "run/threads.hpp"
#include "strategy/policy_gradient.hpp"
#include "vector/engine.hpp"

namespace killdice::runner {
namespace {

/// No analysis comes to the stages from here on, so no figure is from a trial of practice.
constexpr std::uint32_t kFirstPracticeStage = 0xD000'0000;

/// The strategy changes after each round, whose blocks can be played side by side.
struct Timetable {
  int rounds;
  int blocks;
  int block_trials;
};

Timetable timetable_for(std::uint64_t trials, double steps) {
  // The larger the game, the more lanes it takes to repay a walk of its rules.
  constexpr double kStepsToALane = 10;
  constexpr double kShortestBlock = 128;
  constexpr double kLongestBlock = 4096;
  // A block's tape has an entry for each option that was offered, which is a step.
  constexpr double kMostStepsInBlock = 3e8;
  constexpr double kFewestRounds = 10;
  constexpr double kMostRounds = 4000;
  const auto all = static_cast<double>(trials);
  const double longest = std::clamp(kMostStepsInBlock / steps, 2.0, kLongestBlock);
  const double most_rounds =
      all / std::min(std::max(steps / kStepsToALane, kShortestBlock), longest);
  // With more practice the rounds grow in length as they do in number.
  const double rounds = std::floor(std::clamp(
      most_rounds / std::ceil(std::sqrt(most_rounds) / kFewestRounds), kFewestRounds, kMostRounds));
  const double blocks = std::ceil(all / rounds / longest);
  return {static_cast<int>(rounds), static_cast<int>(blocks),
          static_cast<int>(std::ceil(all / rounds / blocks))};
}

/// A tape is tens of megabytes, which take longer to get from the system than to write.
class Tapes {
 public:
  explicit Tapes(strategy::Tape empty) : empty_(std::move(empty)) {}

  void borrow(const std::function<void(strategy::Tape&)>& use) {
    std::list<strategy::Tape> own;
    {
      const std::lock_guard lock(mutex_);
      if (idle_.empty()) idle_.push_back(empty_);
      own.splice(own.end(), idle_, idle_.begin());
    }
    use(own.front());
    const std::lock_guard lock(mutex_);
    idle_.splice(idle_.begin(), own);
  }

 private:
  strategy::Tape empty_;
  std::mutex mutex_;
  std::list<strategy::Tape> idle_;
};

strategy::PractiseBlock engine_for(const Method& method, const model::Scenario& scenario) {
  try {
    return vector::prepare_practice(scenario, method.instruction_set);
  } catch (const model::Refusal&) {
    return [setup = games::rules_file_of(scenario).setup](
               std::shared_ptr<const model::Policy> policy, const dice::Address& address,
               int trials, strategy::Tape& tape, const model::Heartbeat& beat) {
      return language::practise(*with_policy(*setup, std::move(policy)), address, trials, tape,
                                beat);
    };
  }
}

}  // namespace

double steps_of_trial(const model::Scenario& scenario) {
  const language::Setup& setup = *games::rules_file_of(scenario).setup;
  const auto tried = [&](model::How how) {
    model::Play play;
    play.sides.fill({how});
    const auto policy = std::make_shared<model::Policy>(play, scenario.kind->choices.decisions());
    return language::usual_trial(*with_policy(setup, policy));
  };
  // Players at random may give up at once, and the usual options may never end a trial.
  const language::UsualTrial usual = tried(model::How::usual);
  return std::max({tried(model::How::random).steps, usual.has_faulted ? 0 : usual.steps, 1.0});
}

std::uint64_t practice_of(const model::Scenario& scenario) {
  if (scenario.play.practice) return *scenario.play.practice;
  constexpr double kStepsOfPractice = 4e9;
  constexpr double kMostByDefault = 1e6;
  const double trials = std::clamp<double>(kStepsOfPractice / steps_of_trial(scenario),
                                           model::kLeastPractice, kMostByDefault);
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
  const strategy::PractiseBlock play =
      engine_for(method, games::with_policy(scenario, *learner.policy()));

  const std::uint32_t stage = kFirstPracticeStage + scenario.play.attempt;
  Tapes tapes(learner.tape());
  tapes.borrow([&](strategy::Tape& tape) {
    constexpr int kTrialsToChooseForms = 1024;
    play(learner.policy(), {method.seed, stage},
         std::min(timetable.block_trials, kTrialsToChooseForms), tape, beat);
    learner.choose_forms(tape);
  });

  std::vector<strategy::Lesson> lessons(timetable.blocks);
  for (int round = 0; round < timetable.rounds; ++round) {
    const std::shared_ptr<const model::Policy> played = learner.policy();
    share_out(method, timetable.blocks, [&](int block) {
      beat(0);
      const dice::Address address = {method.seed, stage,
                                     1 + std::uint64_t{1} * round * timetable.blocks + block};
      tapes.borrow([&](strategy::Tape& tape) {
        const std::vector<double> aims = play(played, address, timetable.block_trials, tape, beat);
        lessons[block] = {tape, aims, decisions};
      });
    });
    learner.step(lessons);
  }
  for (int side = 0; side < model::kSides; ++side) {
    if (!learns[side]) continue;
    model::Strategy learned = learner.strategy(side);
    for (std::size_t site = 0; site < learned.tactics.size(); ++site) {
      if (!scenario.kind->choices.sites[site].asks[side]) learned.tactics[site] = {};
    }
    learned.practice = trials;
    learned.aim = scenario.aim.name;
    policy.strategies[side] = model::seal(std::move(learned));
  }
  return policy;
}

}  // namespace killdice::runner
