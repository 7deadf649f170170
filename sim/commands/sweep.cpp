#include <fmt/core.h>

#include <filesystem>

#include "formats/cells_file.hpp"
#include "formats/limits.hpp"
#include "sim/cli/inputs.hpp"
#include "sim/cli/options.hpp"
#include "sim/commands/commands.hpp"
#include "sim/sweep/play.hpp"
#include "sim/sweep/result_files.hpp"
#include "sim/terminal/console.hpp"

namespace killdice::sim {
namespace {

using model::InputError;

/// cells.csv is a natural name for the input too, and not even --force should cost the user it.
void refuse_to_overwrite(const Arguments& arguments, const std::string& input) {
  const std::optional<std::string> out = arguments.value("--out");
  if (!out) return;
  for (const std::string& name : ResultFiles::names(true)) {
    std::error_code ignored;
    if (!std::filesystem::equivalent(input, std::filesystem::path(*out) / name, ignored)) continue;
    throw InputError(fmt::format(
        "--cells: the results would replace {}; rename it, or give another --out", input));
  }
}

model::Axis read_cells(const Arguments& arguments, const model::Kind& kind,
                       const std::string& path) {
  refuse_to_overwrite(arguments, path);
  const std::string bytes =
      at_place("--cells", [&] { return read_input_file(path, formats::kMostCellsBytes); });
  return formats::parse_cells(kind, bytes, path);
}

ExitCode sweep(const Arguments& arguments, const std::stop_token& stop) {
  formats::ScenarioFile scenario = read_scenario(arguments);
  const model::Kind& kind = scenario.settings.kind();
  const std::optional<std::string> cells = arguments.value("--cells");
  std::vector<model::Axis> axes = read_axes(arguments, kind);
  if (axes.empty() && !cells) {
    axes = std::move(scenario.vary);
  } else if (axes.empty() && !scenario.vary.empty()) {
    note("the cells come from --cells, and the scenario's [vary] table is not used");
  }
  note_overridden_changes(arguments, kind, axes);
  if (cells) axes.insert(axes.begin(), read_cells(arguments, kind, *cells));
  if (axes.empty()) {
    throw InputError(
        "there is nothing to vary; give --vary NAME=VALUES or --cells FILE, or put a [vary] table "
        "in the scenario");
  }
  return play_sweep(arguments, std::move(scenario), std::move(axes), stop);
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
              {option::vary(), cells, option::set(), option::format_with_grid()}),
          .run = sweep};
}

}  // namespace killdice::sim
