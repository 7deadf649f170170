#include "checked_executor.hpp"

#include "run/cross_check.hpp"

namespace killdice::web {

void CheckedExecutor::play(const analysis::Round& round, const Receiver& receive) {
  EngineExecutor::play(round, [&](std::size_t task, runner::CellResult result) {
    if (runner::is_miscompiled(method(), round.task(task), result)) throw WrongOdds();
    receive(task, std::move(result));
  });
}

}  // namespace killdice::web
