#include "service/commands/compare/command.hpp"

#include "service/commands/compare/inquiry.hpp"
#include "service/core/options.hpp"

namespace killdice::service {

Command compare_command() {
  return {
      .name = "compare",
      .summary = "Did my change do anything?",
      .examples = {"killdice compare wall-game2 my-wall.toml",
                   "killdice compare wall-game2 wall-game2 --set-b defender.hmg=3"},
      .operands = {scenario_operand("A", CompareField::set_a),
                   scenario_operand("B", CompareField::set_b)},
      .options = with_job_options(
          {option::set().with_help("Override a parameter in both scenarios; repeatable"),
           {CompareField::set_a, "NAME=VALUE", "Override a parameter in A only; repeatable", true},
           {CompareField::set_b, "NAME=VALUE", "Override a parameter in B only; repeatable", true},
           option::metric(),
           option::trials().with_help("Trials of each scenario (default 1M)"),
           option::precision().with_help(
               "Know the change in --metric to within E; --trials is the cap"),
           option::top()}),
      .inquire = make_inquiry<CompareInquiry>,
      .present = present_compare};
}

}  // namespace killdice::service
