#include "service/commands/explain/explain.hpp"
#include "formats/values.hpp"
#include "sim/cli/command_line.hpp"
#include "sim/cli/options.hpp"
#include "sim/cli/print_answer.hpp"
#include "sim/commands/commands.hpp"
#include "sim/terminal/console.hpp"

namespace killdice::sim {
namespace {

Option format_option() {
  return {.name = "--format",
          .value = "F",
          .help = "table (the default) tells it in words; json gives the events",
          .choices = {"table", "json"}};
}

Option engine_option() {
  return {.name = "--engine",
          .value = "E",
          .help = "Only reference, whose trials are played one by one",
          .choices = {"reference"}};
}

bool wants_json(const Arguments& arguments) {
  const std::vector<std::string> choices = format_option().choices;
  const auto parse = [&](const std::string& text) {
    return choices[formats::parse_choice(text, choices, "format")];
  };
  return arguments.read("--format", parse) == "json";
}

ExitCode explain_trial(const Arguments& arguments, const std::stop_token& stop) {
  CommandLine front(stop);
  const bool json = wants_json(arguments);
  service::Explanation told = service::explain_trial(front.request_of(arguments));
  if (!told.met) {
    complain(told.sentence);
    return ExitCode::unmet;
  }
  if (json) told.page = {service::Lines{told.json}};
  print_answer(told, Format::table);
  return ExitCode::done;
}

}  // namespace

Command explain_command() {
  return {.name = "explain",
          .summary = "Show me one such battle, die by die",
          .examples = {"killdice explain wall-game2 --trial 12",
                       "killdice explain town-game2 --where 'attacker_win==1 and last_stand==1'"},
          .positionals = {scenario_positional()},
          .options = {{"--trial", "I", "The trial to tell, from 1 (default 1)"},
                      {"--where", "TEST", "Tell the first trial that fits, such as 'killed>=4'"},
                      option::trials().with_help("The trials that --where searches (default 1M)"),
                      option::set(),
                      option::seed().with_help("The same seed gives the same trials (default 1)"),
                      format_option(),
                      engine_option(),
                      option::threads(),
                      option::quiet()},
          .run = explain_trial};
}

}  // namespace killdice::sim
