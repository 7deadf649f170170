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
constexpr double kWorkOfQuickBatch = 1.5e10;
constexpr double kBytesInCache = 32e6;
constexpr double kLaneWorkToFixed = 8;
constexpr double kMostBytesOfBatch = 128e6;
constexpr int kMostLanes = 1 << 16;
constexpr double kWorkOfInterpretedStep = 400;
/// No one notices this much.
constexpr double kWorkOfAMoment = 1.5e9;
/// How a whole batch differs from the pilot. It is compacted, and it comes to rarer lines.
constexpr double kShareOfLaneWork = 0.5;
constexpr double kGrowthOfNodes = 1.5;
/// And its lanes reach more cells, which were constants.
constexpr double kShareOfCells = 0.25;
/// A pilot that was cut short saw the start, before the trials drift apart. Later a step has been
/// seen to cost a batch as much as it costs the interpreter in a hundred trials or more.
constexpr int kFewestOfLargeGame = 256;

struct Pilot {
  /// For each trial; and for the batch, however many trials it has.
  double lane_work = 0;
  double lane_bytes = 0;
  double fixed_work = 0;
  /// The interpreter's, for a trial.
  double steps = 0;
  bool has_ended = false;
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
  try {
    player.play(kUnit);
    pilot.has_ended = true;
  } catch (const language::Mistake&) {
    // It counts only if a trial of the run itself reaches it.
  } catch (const OutOfTime&) {
  } catch (const OutOfRoom&) {
    pilot.has_room = false;
  }
  const Machine& m = player.machine();
  const double steps = std::max(static_cast<double>(m.steps + m.speculated_steps) / kUnit, 1.0);
  // What was left undone is supposed to be like what was done.
  const double scale = pilot.has_ended ? 1 : std::max(pilot.steps / steps, 1.0);
  pilot.steps = std::max(pilot.steps, steps);
  pilot.lane_work = scale * kShareOfLaneWork * static_cast<double>(m.columns.work()) / kUnit;
  pilot.fixed_work = scale * kGrowthOfNodes * static_cast<double>(m.cost() - m.columns.work());
  const double bytes = static_cast<double>(pool.bytes_asked_for()) / kUnit;
  const double mean_row = std::max(bytes / static_cast<double>(pool.rows()), 1.0);
  pilot.lane_bytes =
      std::max(bytes, kShareOfCells * static_cast<double>(m.store.most_cells()) * mean_row);
  pilot.has_gathered = m.has_gathered;
  return pilot;
}

}  // namespace

BatchCell::BatchCell(games::RulesFile rules)
    : rules_(std::move(rules)), notes_(*rules_.setup->rulebook) {
  const Pilot pilot = fly_pilot(*rules_.setup, notes_);
  // Walking the tree costs the same for any number of lanes, so a large game needs many to share
  // it. Any other has as many as are quick, and stay in the cache.
  const double sharing = kLaneWorkToFixed * pilot.fixed_work / (pilot.lane_work + 1);
  const double quick =
      std::min(kWorkOfQuickBatch / (pilot.lane_work + 1), kBytesInCache / pilot.lane_bytes);
  const double most_lanes =
      std::min(std::max(sharing, quick), kMostBytesOfBatch / pilot.lane_bytes);
  // A pilot that saw only the start of a long game has not seen all the memory that it takes.
  const bool is_large = !pilot.has_ended && pilot.fixed_work > kWorkOfAMoment;
  lanes_ = static_cast<int>(std::bit_floor(static_cast<unsigned>(
      std::clamp<double>(most_lanes, kUnit, is_large ? kMostLanes / 2 : kMostLanes))));
  may_suit_a_plan_ = pilot.has_ended && !pilot.has_gathered;
  trial_work_ = pilot.lane_work + pilot.fixed_work / lanes_;
  const double interpreted = pilot.steps * kWorkOfInterpretedStep;
  trial_steps_ = pilot.steps;
  if (pilot.fixed_work > kWorkOfAMoment) {
    const double breaks_even = pilot.fixed_work / std::max(interpreted - pilot.lane_work, 1.0);
    fewest_batched_ = static_cast<int>(
        std::clamp<double>(breaks_even, is_large ? kFewestOfLargeGame : 1, kMostLanes));
  }
  is_worthwhile_ = pilot.has_room && trial_work_ < interpreted && fewest_batched_ <= lanes_;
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
