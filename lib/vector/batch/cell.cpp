#include "vector/batch/cell.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "language/errors.hpp"
#include "language/player.hpp"
#include "vector/batch/pilot.hpp"

namespace killdice::vector::batch {
namespace {

constexpr double kWorkOfInterpretedStep = 250;
/// No one notices this much.
constexpr double kWorkOfAMoment = 9e8;
constexpr int kLanesOfSecond = 4 * kUnit;
/// Of a long game: the trials in a run, and in a block, for which batches are worth trying.
constexpr std::uint64_t kShortestBatchedRun = 2ULL * kLanesOfSecond;
constexpr std::uint64_t kShortestBatch = kLanesOfSecond / 2;

/// A whole batch is compacted, which a pilot is too short for, and comes to rarer lines.
Pilot as_whole_batch(Pilot pilot) {
  constexpr double kShareOfLaneWork = 0.5;
  constexpr double kGrowthOfNodes = 1.5;
  pilot.lane_work *= kShareOfLaneWork;
  pilot.fixed_work *= kGrowthOfNodes;
  return pilot;
}

/// Where each trial goes its own way, more lanes bring more nodes to evaluate, and longer lists.
/// Two pilots show what each further lane really costs.
Pilot as_whole_batch(const Pilot& first, Pilot second) {
  const double work = second.work();
  second.lane_work =
      std::max((work - first.work()) / (second.lanes - first.lanes), second.lane_work / 2);
  second.fixed_work = work - second.lane_work * second.lanes;
  second.lane_bytes *= std::pow(std::max(second.lane_bytes / first.lane_bytes, 1.0), 2);
  return second;
}

/// Walking the tree costs the same for any number of lanes, so a large game needs many to share it.
/// Any other has as many as are quick, and stay in the cache. A stopped run loses the blocks that
/// are under way, so none is to take over ten seconds or so.
int lanes_for(const Pilot& pilot) {
  constexpr int kMostLanes = 1 << 16;
  constexpr double kLaneWorkToFixed = 8;
  constexpr double kWorkOfQuickBatch = 1.5e10;
  constexpr double kMostWork = 2e11;
  constexpr double kBytesInCache = 32e6;
  constexpr double kMostBytes = 256e6;
  const double work = pilot.lane_work + 1;
  const double quick = std::min(kWorkOfQuickBatch / work, kBytesInCache / pilot.lane_bytes);
  const double lanes = std::min({std::max(kLaneWorkToFixed * pilot.fixed_work / work, quick),
                                 kMostWork / work, kMostBytes / pilot.lane_bytes});
  return static_cast<int>(std::bit_floor(static_cast<unsigned>(
      std::clamp<double>(lanes, std::min(pilot.lanes, kLanesOfSecond), kMostLanes))));
}

double work_of_trial(const Pilot& pilot) {
  return pilot.lane_work + pilot.fixed_work / lanes_for(pilot);
}

double gain_over_interpreter(const Pilot& pilot) {
  return pilot.steps * kWorkOfInterpretedStep / work_of_trial(pilot);
}

[[noreturn]] void refuse_as_slower(const language::Program& program) {
  throw model::Refusal(
      language::message_at(
          program.sources, program.functions[program.play].at,
          "the trials of these rules have too little in common to be played side by side; "
          "the usual causes are a very long list, and a function that calls itself"),
      "reference");
}

}  // namespace

BatchCell::BatchCell(games::RulesFile rules, bool keeps_a_log)
    : rules_(std::move(rules)), notes_(*rules_.setup->rulebook, keeps_a_log) {
  constexpr double kSureGain = 20;
  constexpr double kLeastGain = 1.5;
  const language::Setup& setup = *rules_.setup;
  const language::UsualTrial usual = language::usual_trial(setup);
  trial_steps_ = std::max(usual.steps, 1.0);
  const auto fly = [&](int lanes) {
    return fly_pilot(setup, notes_, lanes,
                     [](double work, double) { return work < kWorkOfAMoment; });
  };
  const Pilot first = usual.has_faulted ? Pilot{.end = Pilot::End::fault} : fly(kUnit);
  if (first.end == Pilot::End::no_room) refuse_as_slower(setup.rulebook->program);
  if (first.end == Pilot::End::fault) {
    // The run will soon come to it, and the plain interpreter is the quicker to find an endless
    // loop.
    lanes_ = 0;
    return;
  }
  is_long_ = true;
  if (first.end == Pilot::End::cut_short) return;

  trial_steps_ = std::max(trial_steps_, first.steps);
  Pilot pilot = as_whole_batch(first);
  pilot.steps = trial_steps_;
  if (gain_over_interpreter(pilot) < kSureGain) {
    const Pilot second = fly(kLanesOfSecond);
    if (second.end != Pilot::End::played) return;
    pilot = as_whole_batch(first, second);
    pilot.steps = trial_steps_;
    if (gain_over_interpreter(pilot) < kLeastGain) refuse_as_slower(setup.rulebook->program);
  }
  is_long_ = false;
  lanes_ = lanes_for(pilot);
  trial_work_ = work_of_trial(pilot);
}

/// The start of a long game is no guide to the rest, so its pilot must itself beat the plain
/// interpreter, over whole trials. It gives up once it has fallen well behind.
int BatchCell::lanes(const model::Heartbeat& beat) const {
  constexpr double kLeastGain = 2;
  constexpr double kHeadStart = 4 * kWorkOfAMoment;
  const std::lock_guard lock(mutex_);
  if (lanes_) return *lanes_;
  const double of_trial = trial_steps_ * kWorkOfInterpretedStep / kLeastGain;
  // More lanes give it a fairer chance, so it has all that its head start would pay for.
  const int lanes = length_for(static_cast<int>(
      std::clamp<double>(kHeadStart / of_trial, kLanesOfSecond, 8 * kLanesOfSecond)));
  const double allowed = of_trial * lanes;
  const Pilot pilot = fly_pilot(*rules_.setup, notes_, lanes, [&](double work, double steps) {
    if (beat) beat(0);
    return work < std::min(allowed, kHeadStart + steps * kWorkOfInterpretedStep);
  });
  const bool gains = pilot.end == Pilot::End::played && pilot.work() < allowed;
  lanes_ = gains ? lanes_for(as_whole_batch(pilot)) : 0;
  return *lanes_;
}

bool BatchCell::interprets_run(std::uint64_t trials) const {
  return is_long_ && trials < kShortestBatchedRun;
}

bool BatchCell::interprets_block(std::uint64_t trials, const model::Heartbeat& beat) const {
  return (is_long_ && trials < kShortestBatch) || lanes(beat) == 0;
}

std::uint64_t BatchCell::block_trials(std::uint64_t run, const model::Heartbeat& beat) const {
  constexpr double kStepsOfInterpretedBlock = 1e7;
  if (const int batch = interprets_run(run) ? 0 : lanes(beat); batch > 0) return batch;
  return std::bit_floor(static_cast<unsigned>(
      std::clamp<double>(kStepsOfInterpretedBlock / trial_steps_, 1, kShortestBatch - 1)));
}

}  // namespace killdice::vector::batch
