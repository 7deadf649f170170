#include "service/commands/sweep/command.hpp"

#include "service/commands/sweep/inquiry.hpp"
#include "service/commands/sweep/present.hpp"
#include "service/core/options.hpp"

namespace killdice::service {
namespace {

/// `own`, followed by the options that both commands take.
std::vector<Option> with_sweep_options(std::vector<Option> own) {
  own.insert(own.end(),
             {option::set(),
              option::trials(),
              option::precision(),
              {Field::metric, "M",
               "A metric, or your own: 'gap: a - b'; repeatable, the first leads", true},
              option::sort(),
              option::top(),
              {SweepField::shard, "K/N", "Do the K-th of N pieces, for 'killdice merge' to join"}});
  return with_job_options(std::move(own));
}

}  // namespace

Command run_command() {
  return {.name = "run",
          .summary = "What happens, and how often?",
          .examples = {"killdice run wall-game2 --set defender.hmg=2",
                       "killdice run mortar-medium --metric 'killed>=4' --precision 0.001"},
          .operands = {scenario_operand()},
          .options = with_sweep_options({}),
          .inquire = make_inquiry<SweepInquiry, SweepInquiry::Command::run>,
          .present = present_sweep,
          .streams = true};
}

Command sweep_command() {
  const Option cells{SweepField::cells, "FILE",
                     "Take the cells from a CSV file, with a column for each parameter"};
  return {.name = "sweep",
          .summary = "How does that change with these parameters?",
          .examples = {"killdice sweep wall-game2 --vary attacker.squads=1..6 --vary "
                       "defender.hmg=0..3 --format grid",
                       "killdice sweep mortar-medium --cells formations.csv --sort killed --out "
                       "results/mortars"},
          .operands = {scenario_operand()},
          .options = with_sweep_options({option::vary(), cells, option::only()}),
          .inquire = make_inquiry<SweepInquiry, SweepInquiry::Command::sweep>,
          .present = present_sweep,
          .streams = true};
}

}  // namespace killdice::service
