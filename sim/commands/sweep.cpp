#include "sim/cli/options.hpp"
#include "sim/commands/commands.hpp"
#include "sim/sweep/play.hpp"

namespace killdice::sim {
namespace {

ExitCode sweep(const Arguments& arguments, const std::stop_token& stop) {
  return play_sweep(arguments, service::SweepInquiry::Command::sweep, stop);
}

}  // namespace

Command sweep_command() {
  const Option cells{"--cells", "FILE",
                     "Take the cells from a CSV file, with a column for each parameter"};
  return {.name = "sweep",
          .summary = "How does that change with these parameters?",
          .examples = {"killdice sweep wall-game2 --vary attacker.squads=1..6 --vary "
                       "defender.hmg=0..3 --format grid",
                       "killdice sweep mortar-medium --cells formations.csv --sort killed --out "
                       "results/mortars"},
          .positionals = {scenario_positional()},
          .options = with_sweep_options(
              {option::vary(), cells, option::only(), option::set(), option::format_with_grid()}),
          .run = sweep};
}

}  // namespace killdice::sim
