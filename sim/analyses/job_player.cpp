#include "sim/analyses/job_player.hpp"

#include <fmt/core.h>

#include <chrono>

#include "rules/wording.hpp"
#include "sim/terminal/console.hpp"
#include "sim/terminal/numbers.hpp"
#include "sim/terminal/table.hpp"

namespace killdice::sim {
namespace {

using Clock = std::chrono::steady_clock;

constexpr double kSecondsToJudge = 2;
constexpr double kLongWaitSeconds = 120;

}  // namespace

void JobPlayer::play(const analysis::Round& round, const Receiver& receive) {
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

void Showing::print(formats::Table main, std::string_view text) const {
  main.records.resize(rows(main.records.size()));
  print_result(format, main, text);
}

Showing read_showing(const Arguments& arguments) {
  return {read_format(arguments), read_top(arguments)};
}

analysis::Effort read_effort(const Arguments& arguments, bool yes_no) {
  return {read_trials(arguments), read_precision(arguments, yes_no)};
}

void note_if_short(bool short_of_precision) {
  if (short_of_precision) note("the cap on trials came before --precision; raise --trials");
}

void note_idle(const std::vector<std::string>& parameters, const rules::Metric& metric) {
  if (parameters.empty()) return;
  note(fmt::format("{} changed nothing in {}", rules::list_of(parameters, "and"), metric.name));
}

}  // namespace killdice::sim
