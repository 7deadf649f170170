#include "language/player.hpp"

#include "language/errors.hpp"
#include "language/interpreter/choosing.hpp"
#include "language/interpreter/script.hpp"
#include "language/values/showing.hpp"
#include "language/watching/trial_log.hpp"

namespace killdice::language {

Player::Player(const Setup& setup, Observer* observer, strategy::Tape* tape)
    : rulebook_(*setup.rulebook),
      machine_(std::make_unique<Machine>(setup)),
      choosing_(std::make_unique<Choosing>(setup.policy.get(), tape)),
      metrics_(rulebook_.metrics.size()) {
  machine_->observer = observer;
  machine_->choosing = choosing_.get();
  machine_->yes_no = yes_no_results(rulebook_);
  for (const MetricSource& source : rulebook_.metric_sources) {
    endings_.push_back(source.ending.empty() ? Value::unset() : setup.script->word(source.ending));
  }
}

Player::Player(Player&&) noexcept = default;
Player::~Player() = default;

void Player::keep_a_log() {
  log_ = std::make_unique<TrialLog>();
  machine_->log = log_.get();
}

void Player::add_log_to(model::BattleLog& log) const {
  log_->add_to(log, rulebook_.winner([&](std::size_t metric) { return metrics_[metric] > 0; }));
}

std::span<const Value> Player::play_for_results(Thrower& thrower, Story* story) {
  Machine& machine = *machine_;
  machine.begin_trial(kMostSteps);
  machine.thrower = &thrower;
  machine.story = story;
  if (log_) log_->clear();
  try {
    const Node& play = *machine.script.play;
    const Value result = play.evaluate(machine, nullptr);
    ++choosing_->trial;
    if (result.is(Type::result)) return result.list().items();
    if (!result.is(Type::none)) {
      machine.blame(play.at).fault("play gave back {}; every return in it needs a result(...)",
                                   describe(result));
    }
    machine.blame(play.at).fault(
        "play ended without a result; every way through it must end in return "
        "result(...), so look at how far its last line is indented");
  } catch (const Mistake& mistake) {
    fault_place_ = mistake.at;
    throw Fault(machine.report(mistake));
  }
}

std::span<const int> Player::play(Thrower& thrower, Story* story) {
  const std::span<const Value> results = play_for_results(thrower, story);
  for (std::size_t i = 0; i < metrics_.size(); ++i) {
    const Value value = results[rulebook_.metric_sources[i].result];
    if (endings_[i].is_unset()) {
      metrics_[i] = value.is_integer() ? value.whole() : static_cast<int>(value.decimal());
    } else {
      metrics_[i] = value.identity() == endings_[i].identity() ? 1 : 0;
    }
  }
  return metrics_;
}

std::int64_t Player::steps_taken() const { return kMostSteps - machine_->steps_left; }

std::vector<double> practise(const Setup& setup, const dice::Address& address, int trials,
                             strategy::Tape& tape, const model::Heartbeat& beat) {
  tape.clear();
  Player player(setup, nullptr, &tape);
  const std::unique_ptr<Thrower> thrower = random_thrower(address);
  std::vector<double> aims(trials);
  for (double& aim : aims) {
    beat(0);
    const std::span<const int> metrics = player.play(*thrower);
    aim = setup.aim.of([&](std::size_t metric) { return metrics[metric]; });
  }
  return aims;
}

UsualTrial usual_trial(const Setup& setup) {
  constexpr int kMostTrials = 8;
  constexpr std::int64_t kEnoughSteps = 100'000;
  Player player(setup);
  const std::unique_ptr<Thrower> thrower = random_thrower({});
  std::int64_t steps = 0;
  int trials = 0;
  try {
    for (; trials < kMostTrials && steps < kEnoughSteps; ++trials) {
      player.play(*thrower);
      steps += player.steps_taken();
    }
  } catch (const Fault&) {  // it counts only if a trial of the run itself reaches it
    return {static_cast<double>(steps + player.steps_taken()) / (trials + 1), true};
  }
  return {static_cast<double>(steps) / trials};
}

}  // namespace killdice::language
