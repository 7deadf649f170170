#include "service/commands/explain/command.hpp"

#include "service/core/options.hpp"

namespace killdice::service {

Command explain_command() {
  return {.name = "explain",
          .summary = "Show me one such battle, die by die",
          .examples = {"killdice explain wall-game2 --trial 12",
                       "killdice explain town-game2 --where 'attacker_win==1 and last_stand==1'"},
          .operands = {scenario_operand()},
          .options = {
              {ExplainField::trial, "I", "The trial to tell, from 1 (default 1)"},
              {ExplainField::where, "TEST", "Tell the first trial that fits, such as 'killed>=4'"},
              {ExplainField::dice, "", "Of a rules file, show every throw too"},
              {ExplainField::brief, "", "Of a rules file, show only what it prints"},
              option::trials().with_help("The trials that --where searches (default 1M)"),
              option::set(),
              option::play(),
              option::practice(),
              option::seed().with_help("The same seed gives the same trials (default 1)"),
              {.field = Field::engine,
               .value = "E",
               .help = "Only reference, whose trials are played one by one",
               .choices = {"reference"}},
              option::threads()}};
}

}  // namespace killdice::service
