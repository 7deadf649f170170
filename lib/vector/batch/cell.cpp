#include "vector/batch/cell.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "language/errors.hpp"
#include "language/player.hpp"
#include "vector/batch/pilot.hpp"

namespace killdice::vector::batch {
namespace {

constexpr int kMostLanes = 1 << 16;
constexpr double kWorkOfInterpretedStep = 250;
/// No one notices this much.
constexpr double kWorkOfAMoment = 1.5e9;

/// The pilot saw only the start of a long game, before its trials drift apart and fill the memory.
bool is_large(const Pilot& pilot) {
  return !pilot.has_ended && pilot.fixed_work > 2 * kWorkOfAMoment;
}

/// A whole batch is compacted, which the pilot is too short for, and comes to rarer lines.
Pilot as_whole_batch(Pilot pilot) {
  constexpr double kShareOfLaneWork = 0.5;
  constexpr double kGrowthOfNodes = 1.5;
  pilot.lane_work *= kShareOfLaneWork;
  pilot.fixed_work *= kGrowthOfNodes;
  return pilot;
}

/// Where each trial goes its own way, more lanes bring more nodes to evaluate, and longer lists.
/// Two pilots show what each further lane really costs.
Pilot as_whole_batch(const Pilot& first, Pilot second, int lanes) {
  const double of_first = first.fixed_work + first.lane_work * kUnit;
  const double of_second = second.fixed_work + second.lane_work * lanes;
  second.lane_work = std::max((of_second - of_first) / (lanes - kUnit), second.lane_work / 2);
  second.fixed_work = of_second - second.lane_work * lanes;
  second.lane_bytes *= std::pow(std::max(second.lane_bytes / first.lane_bytes, 1.0), 2);
  return second;
}

/// Walking the tree costs the same for any number of lanes, so a large game needs many to share it.
/// Any other has as many as are quick, and stay in the cache.
int lanes_for(const Pilot& pilot) {
  constexpr double kLaneWorkToFixed = 8;
  constexpr double kWorkOfQuickBatch = 1.5e10;
  constexpr double kBytesInCache = 32e6;
  constexpr double kMostBytes = 128e6;
  const double work = pilot.lane_work + 1;
  const double quick = std::min(kWorkOfQuickBatch / work, kBytesInCache / pilot.lane_bytes);
  const double lanes = std::min(std::max(kLaneWorkToFixed * pilot.fixed_work / work, quick),
                                kMostBytes / pilot.lane_bytes);
  return static_cast<int>(std::bit_floor(static_cast<unsigned>(
      std::clamp<double>(lanes, kUnit, is_large(pilot) ? kMostLanes / 2 : kMostLanes))));
}

double work_of_trial(const Pilot& pilot) {
  return pilot.lane_work + pilot.fixed_work / lanes_for(pilot);
}

double gain_over_interpreter(const Pilot& pilot) {
  return pilot.has_room ? pilot.steps * kWorkOfInterpretedStep / work_of_trial(pilot) : 0;
}

}  // namespace

BatchCell::BatchCell(games::RulesFile rules)
    : rules_(std::move(rules)), notes_(*rules_.setup->rulebook) {
  constexpr double kSureGain = 20;
  constexpr double kLeastGain = 1.5;
  constexpr int kLanesOfSecond = 4 * kUnit;
  // Late in a large game, a step has been seen to cost a batch as much as it costs the interpreter
  // in a hundred trials or more.
  constexpr int kFewestOfLargeGame = 256;
  const language::Setup& setup = *rules_.setup;
  const Pilot first = fly_pilot(setup, notes_, kUnit, language::usual_steps(setup));
  Pilot pilot = as_whole_batch(first);
  if (first.has_room && gain_over_interpreter(pilot) < kSureGain)
    pilot = as_whole_batch(first, fly_pilot(setup, notes_, kLanesOfSecond, first.steps),
                           kLanesOfSecond);

  lanes_ = lanes_for(pilot);
  trial_work_ = work_of_trial(pilot);
  trial_steps_ = pilot.steps;
  may_suit_a_plan_ = first.has_ended && !first.has_gathered;
  if (pilot.fixed_work > kWorkOfAMoment) {
    const double saved = std::max(pilot.steps * kWorkOfInterpretedStep - pilot.lane_work, 1.0);
    fewest_batched_ = static_cast<int>(std::clamp<double>(
        pilot.fixed_work / saved, is_large(pilot) ? kFewestOfLargeGame : 1, 2 * kMostLanes));
  }
  is_worthwhile_ = gain_over_interpreter(pilot) > kLeastGain && fewest_batched_ <= lanes_;
}

double BatchCell::trials_done(const Machine& machine) const {
  return static_cast<double>(machine.steps + machine.speculated_steps) / trial_steps_;
}

void BatchCell::check_worthwhile() const {
  if (is_worthwhile_) return;
  const language::Program& program = rules_.setup->rulebook->program;
  throw model::Refusal(
      language::message_at(
          program.sources, program.functions[program.play].at,
          "the trials of these rules have too little in common to be played side by side; "
          "the usual causes are a very long list, and a function that calls itself"),
      "reference");
}

}  // namespace killdice::vector::batch
