#include "service/commands/matchups/inquiry.hpp"
#include "sim/ask.hpp"
#include "sim/cli/options.hpp"
#include "sim/commands/commands.hpp"

namespace killdice::sim {

Command matchups_command() {
  return {
      "matchups",
      "Is there one best army, or do they beat each other in turn?",
      {"killdice matchups wall-game2 --ours attacker.squads=1..4 --ours attacker.hmg=0..6 --theirs "
       "defender.squads=1..3 "
       "--theirs defender.hmg=0..6 --only '100 * attacker.squads + 30 * attacker.hmg <= 400' "
       "--only '115 * defender.squads + 30 * defender.hmg <= 350'"},
      {scenario_positional()},
      with_job_options(
          {{"--ours", "NAME=VALUES", "What the side that wants --metric high chooses; repeatable",
            true, true},
           {"--theirs", "NAME=VALUES", "What the side that wants it low chooses; repeatable", true,
            true},
           option::only().with_help("Leave out one side's choices that fail this; repeatable"),
           option::metric(),
           option::set(),
           option::trials().with_help("Trials a pair (default: chosen to suit their number)"),
           option::precision().with_help("Know each pair to within E; --trials is the cap"),
           option::format(),
           option::top().with_help("Print N choices a side (default 12); files keep them all")}),
      run_inquiry<service::MatchupsInquiry>};
}

}  // namespace killdice::sim
