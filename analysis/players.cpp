#include "analysis/players.hpp"

#include <algorithm>
#include <cmath>

#include "analysis/effort.hpp"
#include "exact/cost.hpp"
#include "run/players.hpp"
#include "run/practice.hpp"

namespace killdice::analysis {

model::Scenario with_players(const runner::Method& method, const model::Settings& settings,
                             const std::stop_token& stop) {
  model::Scenario scenario = settings.resolve();
  try {
    return runner::with_players(method, std::move(scenario), stop);
  } catch (const model::Fault& fault) {
    throw settings.placed(fault);
  } catch (const exact::Stopped&) {
    throw Stopped();
  }
}

model::Play finished_play(const model::Scenario& scenario) {
  model::Play play = scenario.play;
  for (int side = 0; side < model::kSides; ++side) {
    if (play.sides[side].how != model::How::best) continue;
    play.sides[side] =
        scenario.kind->choices.is_asked(side)
            ? model::Way{model::How::saved, runner::policy_of(scenario).strategies[side]}
            : model::Way{model::How::usual};
  }
  return play;
}

model::Play reply_to(model::Play finished, int side) {
  finished.sides[side] = {model::How::best};
  finished.attempt = 1 + side;
  return finished;
}

std::uint64_t trials_to_judge_play(const model::Scenario& scenario) {
  model::Scenario by_default = scenario;
  by_default.play.practice.reset();
  return std::min(runner::practice_of(by_default), kUsualTrials);
}

bool aims_at_a_chance(const model::Scenario& scenario) {
  return scenario.aim.is_one_metric() &&
         scenario.kind->metrics[scenario.aim.scores[0].first].is_yes_no();
}

Estimate estimate_aim(const model::Scenario& scenario, const model::Outcome& outcome) {
  const auto of_metric = [&](std::size_t metric) {
    return estimate(outcome, metric, scenario.kind->metrics[metric]);
  };
  const model::Aim& aim = scenario.aim;
  if (aim.is_one_metric()) return of_metric(aim.scores[0].first);

  // A trial has just one ending.
  Estimate score = {.trials = of_metric(aim.scores[0].first).trials};
  Interval span = {HUGE_VAL, -HUGE_VAL};
  double squares = 0;
  for (const auto& [ending, worth] : aim.scores) {
    score.mean += worth * of_metric(ending).mean;
    squares += worth * worth * of_metric(ending).mean;
    span = {std::min(span.low, worth), std::max(span.high, worth)};
  }
  score.sd = std::sqrt(std::max(squares - score.mean * score.mean, 0.0));
  score.interval = {score.mean, score.mean};
  if (!score.trials) return score;
  // As Agresti and Coull do for a chance, it adds about two trials at each end.
  const double critical = normal_critical(kAlpha);
  const double added = critical * critical / 2;
  const auto trials = static_cast<double>(*score.trials);
  const double all = trials + 2 * added;
  const double middle = (trials * score.mean + added * (span.low + span.high)) / all;
  const double mean_square =
      (trials * squares + added * (span.low * span.low + span.high * span.high)) / all;
  const double arm = critical * std::sqrt(std::max(mean_square - middle * middle, 0.0) / all);
  score.interval = {std::clamp(middle - arm, std::min(span.low, score.mean), score.mean),
                    std::clamp(middle + arm, score.mean, std::max(span.high, score.mean))};
  return score;
}

Estimate gain_of(int side, const Estimate& before, const Estimate& after) {
  constexpr double kErrorOfExactOdds = 1e-10;
  const Estimate& from = side == 0 ? before : after;
  const Estimate& to = side == 0 ? after : before;
  if (before.trials) return {to.mean - from.mean, {}, difference_interval(from, to), before.trials};
  const bool is_nothing =
      std::abs(to.mean - from.mean) < kErrorOfExactOdds * std::max(1.0, std::abs(to.mean));
  const double gain = is_nothing ? 0 : to.mean - from.mean;
  return {gain, {}, Interval{gain, gain}};
}

Gains gains_of_replies(const model::Settings& settings, std::array<bool, model::kSides> sides,
                       Executor& executor, const std::stop_token& stop) {
  // The job's own trials are at the stages below these.
  constexpr std::uint32_t kFirstStage = 0xE000'0000;
  const model::Scenario scenario = with_players(executor.method(), settings, stop);
  const std::uint64_t trials = trials_to_judge_play(scenario);
  const model::Play finished = finished_play(scenario);
  std::vector<int> replying = {-1};
  for (int side = 0; side < model::kSides; ++side) {
    if (sides[side]) replying.push_back(side);
  }
  const auto task = [&](std::size_t place) {
    runner::Task own{settings, {}, trials, kFirstStage + static_cast<std::uint32_t>(place)};
    own.settings.play() = place == 0 ? finished : reply_to(finished, replying[place]);
    return own;
  };
  Estimate before;
  Gains gains;
  executor.play({"fresh replies", replying.size(), task},
                [&](std::size_t place, const runner::CellResult& result) {
                  const Estimate mean = estimate_aim(scenario, outcome_of(result));
                  if (place == 0) before = mean;
                  if (place > 0) gains[replying[place]] = gain_of(replying[place], before, mean);
                });
  return gains;
}

}  // namespace killdice::analysis
