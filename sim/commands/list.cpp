#include "service/commands/catalogue/catalogue.hpp"
#include "sim/cli/options.hpp"
#include "sim/cli/print_answer.hpp"
#include "sim/commands/commands.hpp"

namespace killdice::sim {
namespace {

ExitCode list(const Arguments& arguments, const std::stop_token& /*stop*/) {
  auto [document, answer] = service::list_built_ins();
  document.remarks.emplace_back(
      "'killdice run SCENARIO' plays one, 'killdice init SCENARIO' prints it as a file to edit, "
      "and 'killdice params KIND' says what can be set. For rules of your own, see 'killdice "
      "examples'.");
  print_answer(answer, document, read_format(arguments));
  return ExitCode::done;
}

}  // namespace

Command list_command() {
  return {{.name = "list",
           .summary = "Which scenarios are built in?",
           .examples = {"killdice list"},

           .options = {option::format(), option::quiet()}},
          list};
}

}  // namespace killdice::sim
