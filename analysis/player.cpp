#include "analysis/player.hpp"

#include <vector>

namespace killdice::analysis {
namespace {

template <class List>
void empty_all_but(std::vector<List>& lists, std::size_t kept) {
  for (std::size_t i = 0; i < lists.size(); ++i) {
    if (i != kept) lists[i].clear();
  }
}

/// A search keeps a result for each of a million tasks, so it keeps no more than it reads.
void trim(runner::CellResult& result, std::size_t metric) {
  result.ground.reset();
  if (!result.outcome) return;
  if (auto* tally = std::get_if<rules::Tally>(&*result.outcome)) {
    empty_all_but(tally->histograms, metric);
    tally->men.clear();
  } else {
    auto& odds = std::get<rules::Odds>(*result.outcome);
    empty_all_but(odds.distributions, metric);
    odds.men.clear();
  }
}

}  // namespace

EnginePlayer::EnginePlayer(runner::Method method, std::stop_token stop, Watcher watcher,
                           Memory* memory)
    : Player(std::move(method)),
      stop_(std::move(stop)),
      watcher_(std::move(watcher)),
      memory_(memory) {}

std::size_t EnginePlayer::replay(const Round& round, const Receiver& receive) {
  std::size_t recalled = 0;
  while (memory_ != nullptr && recalled < round.size) {
    std::optional<runner::CellResult> result = memory_->recall();
    if (!result) break;
    receive(recalled++, std::move(*result));
  }
  return recalled;
}

void EnginePlayer::play(const Round& round, const Receiver& receive) {
  const std::size_t first = replay(round, receive);
  if (first == round.size) return;
  const auto unfinished = memory_ != nullptr ? memory_->recall_unfinished() : std::nullopt;
  if (watcher_.on_round) watcher_.on_round(round, first);

  const auto source = [&](std::size_t cell) {
    runner::Task task = round.task(first + cell);
    if (cell == 0) task.resume = unfinished;
    return task;
  };
  const auto on_result = [&](std::size_t cell, runner::CellResult result) {
    if (round.metric) trim(result, *round.metric);
    if (memory_ != nullptr) memory_->keep(result);
    if (watcher_.on_result) watcher_.on_result(result);
    receive(first + cell, std::move(result));
  };
  const auto on_checkpoint = [&](std::size_t, const runner::Checkpoint& checkpoint) {
    if (memory_ != nullptr) memory_->keep_unfinished(checkpoint);
  };
  const runner::Listener listener{on_result, on_checkpoint, watcher_.on_trials};
  if (!runner::run_cells(method(), round.size - first, source, listener, stop_)) throw Stopped();
}

}  // namespace killdice::analysis
