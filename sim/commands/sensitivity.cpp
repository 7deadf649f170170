#include "service/commands/sensitivity/inquiry.hpp"
#include "sim/ask.hpp"
#include "sim/cli/options.hpp"
#include "sim/commands/commands.hpp"
#include "sim/terminal/console.hpp"

namespace killdice::sim {
namespace {

ExitCode run_sensitivity(const Arguments& arguments, const std::stop_token& stop) {
  CommandLine front(stop);
  service::SensitivityInquiry inquiry(front.request_of(arguments));
  const ExitCode code = ask(arguments, front, inquiry);
  const bool was_shown = inquiry.shows_worth() && read_format(arguments) == Format::table;
  if (arguments.has("--out") && !was_shown && !inquiry.worth_warning().empty()) {
    note("worth.csv: " + inquiry.worth_warning());
  }
  return code;
}

}  // namespace

Command sensitivity_command() {
  return {
      "sensitivity",
      "Which rules matter, and what is an HMG worth?",
      {"killdice sensitivity wall-game2",
       "killdice sensitivity wall-game2 --vary attacker.squads=2..6 --vary defender.hmg=0..4"},
      {scenario_positional()},
      with_job_options(
          {option::vary().with_help("Values to try; repeatable (default: the plausible readings)"),
           option::metric(),
           {"--unit", "NAME", "The varied number to give worth in (default: the first)"},
           option::set(),
           option::trials().with_help(
               "Trials a combination (default: chosen to suit their number)"),
           option::precision().with_help("Know each combination to within E; --trials is the cap"),
           option::format(),
           option::top()}),
      run_sensitivity};
}

}  // namespace killdice::sim
