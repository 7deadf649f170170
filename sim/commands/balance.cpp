#include "service/commands/balance/inquiry.hpp"
#include "sim/ask.hpp"
#include "sim/cli/options.hpp"
#include "sim/commands/commands.hpp"

namespace killdice::sim {

Command balance_command() {
  return {
      "balance",
      "Which settings make it an even fight?",
      {"killdice balance wall-game2 --tune attacker.squads=1..10 --target attacker_win=0.5",
       "killdice balance wall-game2 --tune attacker.squads=1..6 --tune defender.hmg=0..3 --target "
       "attacker_win=45%..65% --target attacker_killed=2..5",
       "killdice balance town-game2 --tune attacker.squads=6..14 --target attacker_win=50% "
       "--max-over plan.walls=1..2 --max-over plan.support_per_wall=0..7"},
      {scenario_positional()},
      with_job_options(
          {{"--tune", "NAME=VALUES", "The values to choose among; repeatable", true, true},
           {"--target", "METRIC=X",
            "A mean, or LOW..HIGH; repeatable (default: the [[expect]] entries)", true},
           option::only(),
           {"--tolerance", "E", "How near the target counts as on it (default 0.02)"},
           {"--max-over", "NAME=VALUES", "A player picks the plan that makes the metric highest",
            true},
           {"--min-over", "NAME=VALUES", "His opponent replies to make it lowest", true},
           option::top().with_help("The number of settings to list (default 10)"),
           option::metric().with_help("The metric or test, if --target gives only X"),
           option::set(),
           option::trials().with_help("Trials a finalist (default: to a tenth of the tolerance)"),
           option::precision().with_help("Know each finalist to within E; --trials is the cap"),
           option::format()}),
      run_inquiry<service::BalanceInquiry>};
}

}  // namespace killdice::sim
