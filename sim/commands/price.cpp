#include "service/commands/price/inquiry.hpp"
#include "sim/ask.hpp"
#include "sim/cli/options.hpp"
#include "sim/commands/commands.hpp"

namespace killdice::sim {

Command price_command() {
  return {"price",
          "What should each unit cost?",
          {"killdice price skirmish.kd --ours red,red_men --theirs blue,blue_men --base levy=3 "
           "--budget 120"},
          {scenario_positional()},
          with_job_options(
              {{"--ours", "UNIT,COUNT", "The word parameter that names our unit, and its count",
                false, true},
               {"--theirs", "UNIT,COUNT", "The same for the other side", false, true},
               {"--base", "UNIT=PRICE", "The unit whose price is fixed", false, true},
               {"--budget", "POINTS", "What each side spends", false, true},
               option::metric(),
               {"--target", "X", "The score of an even pair (default 50% for a chance)"},
               {"--tolerance", "E", "A pair further from it is uneven (default 5% for a chance)"},
               option::set(),
               option::trials().with_help("Trials a pair (default: chosen to suit their number)"),
               option::precision().with_help("Know each pair to within E; --trials is the cap"),
               option::format(),
               option::top()}),
          run_inquiry<service::PriceInquiry>};
}

}  // namespace killdice::sim
