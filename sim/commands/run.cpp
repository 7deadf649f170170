#include "sim/cli/options.hpp"
#include "sim/commands/commands.hpp"
#include "sim/sweep/play.hpp"

namespace killdice::sim {
namespace {

ExitCode run(const Arguments& arguments, const std::stop_token& stop) {
  return play_sweep(arguments, service::SweepInquiry::Command::run, stop);
}

}  // namespace

Command run_command() {
  return {.name = "run",
          .summary = "What happens, and how often?",
          .examples = {"killdice run wall-game2 --set defender.hmg=2",
                       "killdice run mortar-medium --metric 'killed>=4' --precision 0.001"},
          .positionals = {scenario_positional()},
          .options = with_sweep_options({option::set(), option::format()}),
          .run = run};
}

}  // namespace killdice::sim
