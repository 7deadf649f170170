#include "service/commands/explain/explain.hpp"
#include "service/commands/explain/command.hpp"
#include "sim/cli/command_line.hpp"
#include "sim/cli/options.hpp"
#include "sim/commands/commands.hpp"
#include "sim/terminal/console.hpp"
#include "sim/terminal/document.hpp"

namespace killdice::sim {
namespace {

Option format_option() {
  return {.field = {"format"},
          .value = "F",
          .help = "table (the default) tells it in words; json gives the events",
          .choices = {"table", "json"}};
}

ExitCode explain_trial(const Arguments& arguments, const std::stop_token& stop) {
  CommandLine front(stop);
  const bool json = format_option().choices[read_choice(arguments, format_option())] == "json";
  const service::Explanation told = service::explain_trial(front.request_of(arguments));
  if (!told.found) {
    complain(told.document.sentence);
    return ExitCode::unmet;
  }
  print(json ? told.json : terminal_text(told.document));
  for (const std::string& text : told.notes) note(text);
  return ExitCode::done;
}

}  // namespace

Command explain_command() {
  Command command{service::explain_command(), explain_trial};
  insert_after(command.options, service::Field::seed, format_option());
  command.options.push_back(option::quiet());
  return command;
}

}  // namespace killdice::sim
