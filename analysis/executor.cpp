#include "analysis/executor.hpp"

namespace killdice::analysis {

void EngineExecutor::play(const Round& round, const Receiver& receive) {
  const runner::Listener listener{.on_result = receive, .on_progress = on_progress_};
  if (!runner::run_cells(method(), round.size, round.task, listener, stop_)) throw Stopped();
}

}  // namespace killdice::analysis
