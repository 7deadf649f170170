#include "service/commands/balance/command.hpp"

#include "service/commands/balance/inquiry.hpp"
#include "service/core/options.hpp"

namespace killdice::service {
namespace {

Form balance_form() {
  return {.tab = "Make it fair",
          .heading = "Which settings make an even fight?",
          .purpose = "killdice tries every combination of these values, and lists the nearest.",
          .button = "Find settings",
          .parts = {{.widget = Widget::axes,
                     .field = BalanceField::tune,
                     .legend = "Choose among",
                     .forces = 2},
                    {Widget::goals, Field::target, "Aim for", "goals"}},
          .folded = {{.widget = Widget::axes,
                      .field = BalanceField::max_over,
                      .legend = "Our side picks its best plan from",
                      .add = "Add a choice"},
                     {.widget = Widget::axes,
                      .field = BalanceField::min_over,
                      .legend = "The other side replies with its best from",
                      .add = "Add a reply"},
                     {Widget::limits},
                     {.widget = Widget::box,
                      .field = Field::tolerance,
                      .legend = "Near enough is within",
                      .placeholder = "2%"}},
          .least_parameters = 1};
}

}  // namespace

Command balance_command() {
  return {
      .name = "balance",
      .summary = "Which settings make it an even fight?",
      .examples =
          {"killdice balance wall-game2 --tune attacker.squads=1..10 --target attacker_win=0.5",
           "killdice balance wall-game2 --tune attacker.squads=1..6 --tune defender.hmg=0..3 "
           "--target "
           "attacker_win=45%..65% --target attacker_killed=2..5",
           "killdice balance town-game2 --tune attacker.squads=6..14 --target attacker_win=50% "
           "--max-over plan.walls=1..2 --max-over plan.support_per_wall=0..7"},
      .operands = {scenario_operand()},
      .options = with_job_options(
          {{BalanceField::tune, "NAME=VALUES", "The values to choose among; repeatable", true,
            true},
           {Field::target, "METRIC=X",
            "A mean, or LOW..HIGH; repeatable (default: the [[expect]] entries)", true},
           option::only(),
           {Field::tolerance, "E", "How near the target counts as on it (default 0.02)"},
           {BalanceField::max_over, "NAME=VALUES",
            "A player picks the plan that makes the metric highest", true},
           {BalanceField::min_over, "NAME=VALUES", "His opponent replies to make it lowest", true},
           option::top().with_help("The number of settings to list (default 10)"),
           option::metric().with_help("The metric or test, if --target gives only X"),
           option::set(),
           option::trials().with_help("Trials a finalist (default: to a tenth of the tolerance)"),
           option::precision().with_help("Know each finalist to within E; --trials is the cap")}),
      .inquire = make_inquiry<BalanceInquiry>,
      .present = present_balance,
      .form = balance_form()};
}

}  // namespace killdice::service
