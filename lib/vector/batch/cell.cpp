#include "vector/batch/cell.hpp"

#include <algorithm>
#include <bit>

#include "language/errors.hpp"
#include "language/player.hpp"
#include "vector/batch/player/player.hpp"

namespace killdice::vector::batch {
namespace {

// Work is in lanes of a pass over bytes, of which some thirty take a nanosecond.
constexpr std::int64_t kMostWorkOfPilot = 800'000'000;
constexpr std::size_t kMostBytesOfPilot = std::size_t{64} << 20;
constexpr double kMostWorkOfBatch = 1.2e10;
constexpr double kLaneWorkToFixed = 4;
constexpr double kMostBytesOfBatch = 128e6;
constexpr int kMostLanes = 1 << 16;
constexpr double kWorkOfInterpretedStep = 400;
/// No one notices this much.
constexpr double kWorkOfAMoment = 1.5e9;
/// How a whole batch differs from the pilot. It is compacted, and it comes to rarer lines.
constexpr double kShareOfLaneWork = 0.5;
constexpr double kGrowthOfNodes = 1.5;

struct Pilot {
  /// For each trial; and for the batch, however many trials it has.
  double lane_work = 0;
  double lane_bytes = 0;
  double fixed_work = 0;
  /// The interpreter's, for a trial.
  double steps = 0;
  bool has_room = true;
  bool has_gathered = false;
};

Pilot fly_pilot(const language::Setup& setup, const Notes& notes) {
  RowPool pool(kMostBytesOfPilot);
  Player player(setup, notes, passes_for(runnable_targets().front()), {}, pool, kUnit);
  struct OutOfTime {};
  player.heartbeat = [&] {
    if (player.machine().cost() > kMostWorkOfPilot) throw OutOfTime{};
  };
  Pilot pilot = {.steps = language::usual_steps(setup)};
  bool has_ended = false;
  try {
    player.play(kUnit);
    has_ended = true;
  } catch (const language::Mistake&) {
    // It counts only if a trial of the run itself reaches it.
  } catch (const OutOfTime&) {
  } catch (const OutOfRoom&) {
    pilot.has_room = false;
  }
  const Machine& m = player.machine();
  const double steps = std::max(static_cast<double>(m.steps + m.speculated_steps) / kUnit, 1.0);
  // What was left undone is supposed to be like what was done.
  const double scale = has_ended ? 1 : std::max(pilot.steps / steps, 1.0);
  pilot.steps = std::max(pilot.steps, steps);
  pilot.lane_work = scale * kShareOfLaneWork * static_cast<double>(m.columns.work()) / kUnit;
  pilot.fixed_work = scale * kGrowthOfNodes * static_cast<double>(m.cost() - m.columns.work());
  pilot.lane_bytes = static_cast<double>(pool.bytes_asked_for()) / kUnit;
  pilot.has_gathered = m.has_gathered;
  return pilot;
}

}  // namespace

BatchCell::BatchCell(games::RulesFile rules)
    : rules_(std::move(rules)), notes_(*rules_.setup->rulebook) {
  const Pilot pilot = fly_pilot(*rules_.setup, notes_);
  // Walking the tree costs the same for any number of lanes, so a large game needs many to share
  // it.
  const double most_work = std::max(kMostWorkOfBatch, kLaneWorkToFixed * pilot.fixed_work);
  const double most_lanes =
      std::min(most_work / (pilot.lane_work + 1), kMostBytesOfBatch / pilot.lane_bytes);
  lanes_ = static_cast<int>(
      std::bit_floor(static_cast<unsigned>(std::clamp<double>(most_lanes, kUnit, kMostLanes))));
  chooses_among_things_ = pilot.has_gathered;
  trial_work_ = pilot.lane_work + pilot.fixed_work / lanes_;
  const double interpreted = pilot.steps * kWorkOfInterpretedStep;
  is_worthwhile_ = pilot.has_room && trial_work_ < interpreted;
  if (is_worthwhile_ && pilot.fixed_work > kWorkOfAMoment)
    fewest_batched_ =
        static_cast<std::uint64_t>(pilot.fixed_work / (interpreted - pilot.lane_work));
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
