#include "formats/scenario_file.hpp"
#include "games/kinds.hpp"
#include "sim/cli/print_result.hpp"
#include "sim/commands/commands.hpp"
#include "sim/terminal/table.hpp"

namespace killdice::sim {
namespace {

ExitCode list(const Arguments& arguments, const std::stop_token& /*stop*/) {
  const Format format = read_format(arguments);
  formats::Table records{{"name", "kind", "title"}};
  TextTable table({{"Scenario"}, {"Kind"}, {"Title"}});
  for (const formats::BuiltIn& built_in : formats::built_ins()) {
    const formats::ScenarioFile scenario = formats::parse_scenario(built_in.toml, built_in.name);
    const TextTable::Row row = {std::string(built_in.name), scenario.settings.kind().name,
                                scenario.title};
    records.records.emplace_back(row.begin(), row.end());
    table.add(row);
  }
  TextTable kinds({{"Kind"}, {"What is played"}});
  for (const model::Kind* kind : games::all_kinds()) kinds.add({kind->name, kind->summary});
  print_result(format, records,
               table.text() + "\n" + kinds.text() +
                   "\n'killdice run SCENARIO' plays one, 'killdice init SCENARIO' prints it as a "
                   "file to edit,\nand 'killdice params KIND' says what can be set.\n");
  return ExitCode::done;
}

}  // namespace

Command list_command() {
  return {.name = "list",
          .summary = "Which scenarios are built in?",
          .examples = {"killdice list"},
          .positionals = {},
          .options = {option::format(), option::quiet()},
          .run = list};
}

}  // namespace killdice::sim
