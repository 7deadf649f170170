#include "service/commands/matchups/command.hpp"

#include "service/commands/matchups/inquiry.hpp"
#include "service/core/options.hpp"

namespace killdice::service {
namespace {

Form matchups_form() {
  return {.tab = "Best army",
          .heading = "Is there one best army?",
          .purpose =
              "Each side chooses in secret. Ours wants the measure high, and theirs wants it low.",
          .button = "Play them all",
          .parts = {{.widget = Widget::axes,
                     .field = MatchupsField::ours,
                     .legend = "We choose",
                     .side = 0},
                    {.widget = Widget::axes,
                     .field = MatchupsField::theirs,
                     .legend = "They choose",
                     .side = 1},
                    {Widget::limits},
                    {Widget::metric}},
          .least_parameters = 2,
          .says_what_is_fixed = true};
}

}  // namespace

Command matchups_command() {
  return {
      .name = "matchups",
      .summary = "Is there one best army, or do they beat each other in turn?",
      .examples =
          {"killdice matchups wall-game2 --ours attacker.squads=1..4 --ours attacker.hmg=0..6 "
           "--theirs "
           "defender.squads=1..3 "
           "--theirs defender.hmg=0..6 --only '100 * attacker.squads + 30 * attacker.hmg <= 400' "
           "--only '115 * defender.squads + 30 * defender.hmg <= 350'"},
      .operands = {scenario_operand()},
      .options = with_job_options(
          {{MatchupsField::ours, "NAME=VALUES",
            "What the side that wants --metric high chooses; repeatable", true, true},
           {MatchupsField::theirs, "NAME=VALUES",
            "What the side that wants it low chooses; repeatable", true, true},
           option::only().with_help("Leave out one side's choices that fail this; repeatable"),
           option::metric(),
           option::set(),
           option::trials().with_help("Trials a pair (default: chosen to suit their number)"),
           option::precision().with_help("Know each pair to within E; --trials is the cap"),
           option::top().with_help("Print N choices a side (default 12); files keep them all")}),
      .inquire = make_inquiry<MatchupsInquiry>,
      .present = present_matchups,
      .form = matchups_form()};
}

}  // namespace killdice::service
