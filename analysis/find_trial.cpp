#include "analysis/find_trial.hpp"

#include "analysis/players.hpp"
#include "reference/replay.hpp"
#include "run/runner.hpp"

namespace killdice::analysis {
namespace {

/// The test is a tally's last metric, and is 1 in a trial that passed.
bool any_passed(const runner::CellResult& result) {
  return std::get<model::Tally>(result.outcome.value()).histograms.back()[1] > 0;
}

}  // namespace

// Each block is given to the runner as a cell of its own, so the threads share the search and the
// answers still come back in order.
std::optional<std::uint64_t> find_trial(const runner::Method& method,
                                        const model::Settings& settings,
                                        const model::Expression& test, std::uint64_t trials,
                                        const std::stop_token& stop,
                                        const OnProgress& on_progress) {
  const model::Scenario scenario = with_players(method, settings, stop);
  const std::uint64_t size = runner::prepare(method, scenario, {})->block_trials();
  const std::uint64_t blocks = (trials + size - 1) / size;
  const auto task_of = [&](std::size_t block) -> runner::Task {
    return {
        .settings = settings, .expressions = {test}, .trials = trials, .share = {block, blocks}};
  };

  std::stop_source end_search;
  const std::stop_callback when_interrupted(stop, [&] { end_search.request_stop(); });
  std::optional<std::uint64_t> found;
  std::uint64_t played = 0;
  const auto on_result = [&](std::size_t block, const runner::CellResult& result) {
    if (found || !any_passed(result)) return;
    found = reference::find_in_block(scenario, method.seed, block, test);
    end_search.request_stop();
  };
  const auto report = [&](Progress::Moment moment, std::uint64_t more) {
    played += more;
    on_progress(
        {"searching", moment, static_cast<double>(played) / static_cast<double>(trials), more});
  };
  const auto on_trials = [&](std::uint64_t more) { report(Progress::Moment::middle, more); };
  report(Progress::Moment::start, 0);
  runner::run_cells(method, blocks, task_of, {.on_result = on_result, .on_progress = on_trials},
                    end_search.get_token());
  report(Progress::Moment::end, 0);
  if (stop.stop_requested()) throw Stopped();
  return found;
}

}  // namespace killdice::analysis
