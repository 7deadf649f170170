#include "games/kinds.hpp"
#include "model/wording.hpp"
#include "service/commands/catalogue/catalogue.hpp"
#include "sim/cli/command_line.hpp"
#include "sim/cli/options.hpp"
#include "sim/cli/print_answer.hpp"
#include "sim/commands/commands.hpp"

namespace killdice::sim {
namespace {

ExitCode params(const Arguments& arguments, const std::stop_token& stop) {
  CommandLine front(stop);
  const auto [document, answer] = service::describe_kind(front.request_of(arguments));
  print_answer(answer, document, read_format(arguments));
  return ExitCode::done;
}

}  // namespace

Command params_command() {
  std::vector<std::string> kinds;
  for (const model::Kind* kind : games::all_kinds()) kinds.push_back(kind->name);
  return {{.name = "params",
           .summary = "What can I set, and what is counted?",
           .examples = {"killdice params assault", "killdice params firefight.kd"},
           .operands = {{"KIND", model::list_of(kinds, "or") + "; or a scenario or rules file"}},
           .options = {option::format(), option::quiet()}},
          params};
}

}  // namespace killdice::sim
