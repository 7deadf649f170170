#include "service/commands/tactics/command.hpp"

#include "service/commands/tactics/inquiry.hpp"
#include "service/core/options.hpp"

namespace killdice::service {

Command tactics_command() {
  return {
      .name = "tactics",
      .summary = "How should it be played, and does the choice matter?",
      .examples = {"killdice tactics grenades.kd --engine exact",
                   "killdice tactics farm.kd --play attackers=usual --out results/tactics"},
      .operands = {{"SCENARIO", "A rules file with choose in it, or a TOML file that names one"}},
      .options = {option::set(), option::play(), option::practice(),
                  option::trials().with_help(
                      "Trials of each way to play (default: a second or two's worth)"),
                  option::top(), option::seed(), option::engine(), option::threads(),
                  option::simd()},
      .inquire = make_inquiry<TacticsInquiry>,
      .present = present_tactics};
}

}  // namespace killdice::service
