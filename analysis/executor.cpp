#include "analysis/executor.hpp"

#include <chrono>

#include "analysis/forecast.hpp"

namespace killdice::analysis {

const model::Outcome& outcome_of(const runner::CellResult& played) {
  if (!played.outcome) throw model::InputError(played.skip_reason);
  return *played.outcome;
}

std::optional<model::Problem> conflict_in(const model::Settings& settings) {
  try {
    settings.resolve();
    return std::nullopt;
  } catch (const model::Conflict& conflict) {
    return conflict.problem();
  }
}

void EngineExecutor::play(const Round& round, const Receiver& receive) {
  play_from({}, round, receive);
}

void EngineExecutor::play_from(const Resumption& from, const Round& round,
                               const Receiver& receive) {
  const std::size_t first = from.first_task;
  Forecast forecast(round.size, first);
  if (from.checkpoint) {
    forecast.add_trials(from.checkpoint->tally.trials);
    forecast.add_checkpoint(round.task(first), *from.checkpoint);
  }
  const auto report = [&](Progress::Moment moment, std::uint64_t trials) {
    trials_played_ += trials;
    forecast.add_trials(trials);
    if (!on_progress_) return;
    const std::size_t in_hand = forecast.tasks_done();
    const double share = in_hand < round.size ? forecast.share(round.task(in_hand)) : 1;
    on_progress_({round.purpose, moment, share, trials});
  };
  // The runner counts the tasks from `first`.
  const auto task_of = [&](std::size_t later) {
    runner::Task task = round.task(first + later);
    if (later == 0 && from.checkpoint) task.resume = from.checkpoint;
    return task;
  };
  const runner::Listener listener{
      [&](std::size_t later, runner::CellResult result) {
        forecast.add_result(result);
        receive(first + later, std::move(result));
      },
      [&](std::size_t later, const runner::Checkpoint& checkpoint) {
        if (from.on_checkpoint) from.on_checkpoint(first + later, checkpoint);
        forecast.add_checkpoint(round.task(first + later), checkpoint);
      },
      [&](std::uint64_t trials) { report(Progress::Moment::middle, trials); }};

  report(Progress::Moment::start, 0);
  const auto start = std::chrono::steady_clock::now();
  bool whole = false;
  try {
    whole = runner::run_cells(method(), round.size - first, task_of, listener, stop_);
  } catch (const runner::CellFault& fault) {
    throw runner::CellFault(fault, first + fault.cell);
  }
  seconds_playing_ +=
      std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
  report(Progress::Moment::end, 0);
  if (!whole) throw Stopped();
}

}  // namespace killdice::analysis
