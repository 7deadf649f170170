#include "sim/analyses/job_player.hpp"

#include <fmt/core.h>

#include <chrono>

#include "sim/terminal/console.hpp"
#include "sim/terminal/numbers.hpp"

namespace killdice::sim {
namespace {

using Clock = std::chrono::steady_clock;

constexpr double kSecondsToJudge = 2;
constexpr double kLongWaitSeconds = 120;

}  // namespace

void JobExecutor::play(const analysis::Round& round, const Receiver& receive) {
  const std::size_t restored_before = job_.cells_restored();
  const auto start = Clock::now();
  bool warned = false;
  const auto warn_of_a_long_wait = [&](std::size_t done) {
    const std::size_t played = done - (job_.cells_restored() - restored_before);
    const double seconds = std::chrono::duration<double>(Clock::now() - start).count();
    if (warned || played == 0 || seconds < kSecondsToJudge) return;
    const double left =
        seconds * static_cast<double>(round.size - done) / static_cast<double>(played);
    warned = left > kLongWaitSeconds;
    if (warned)
      note(fmt::format("{}: about {} to go at this rate", round.purpose, duration_text(left)));
  };
  const auto on_result = [&](std::size_t task, runner::CellResult result) {
    receive(task, std::move(result));
    warn_of_a_long_wait(task + 1);
  };
  job_.play(method(), round.size, round.task, on_result, round.purpose);
}

}  // namespace killdice::sim
