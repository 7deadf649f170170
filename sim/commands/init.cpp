#include "games/kinds.hpp"
#include "sim/cli/inputs.hpp"
#include "sim/cli/options.hpp"
#include "sim/commands/commands.hpp"
#include "sim/terminal/console.hpp"

namespace killdice::sim {
namespace {

ExitCode init(const Arguments& arguments, const std::stop_token& /*stop*/) {
  const std::string& name = arguments.positionals[0];
  const model::Kind* kind = games::find_kind(name);
  formats::ScenarioFile scenario =
      kind != nullptr ? formats::ScenarioFile{model::Settings(*kind)} : load_scenario(name);
  const std::vector<model::Change> changes = read_changes(arguments, scenario.settings.kind());
  scenario.settings.apply(changes);
  if (!changes.empty() && !scenario.expectations.empty()) {
    note("the title and the [[expect]] entries are still those of " + name + "; edit them to suit");
  }
  print(formats::write_scenario(scenario));
  return ExitCode::done;
}

}  // namespace

Command init_command() {
  return {.name = "init",
          .summary = "Print a commented scenario file to edit",
          .examples = {"killdice init wall-game2 --set defender.hmg=2 > my-wall.toml"},
          .positionals = {{"SCENARIO", "A built-in name, a TOML file, or a kind for its defaults"}},
          .options = {option::set(), option::quiet()},
          .run = init};
}

}  // namespace killdice::sim
