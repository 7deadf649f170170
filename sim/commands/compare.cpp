#include "service/commands/compare/inquiry.hpp"
#include "sim/ask.hpp"
#include "sim/cli/options.hpp"
#include "sim/commands/commands.hpp"

namespace killdice::sim {

Command compare_command() {
  return {"compare",
          "Did my change do anything?",
          {"killdice compare wall-game2 my-wall.toml",
           "killdice compare wall-game2 wall-game2 --set-b defender.hmg=3"},
          {scenario_positional("A"), scenario_positional("B")},
          with_job_options(
              {option::set().with_help("Override a parameter in both scenarios; repeatable"),
               {"--set-a", "NAME=VALUE", "Override a parameter in A only; repeatable", true},
               {"--set-b", "NAME=VALUE", "Override a parameter in B only; repeatable", true},
               option::metric(),
               option::trials().with_help("Trials of each scenario (default 1M)"),
               option::precision().with_help(
                   "Know the change in --metric to within E; --trials is the cap"),
               option::format(),
               option::top()}),
          run_inquiry<service::CompareInquiry>};
}

}  // namespace killdice::sim
