#include "service/commands/sensitivity/command.hpp"

#include "service/commands/sensitivity/inquiry.hpp"
#include "service/core/options.hpp"

namespace killdice::service {
namespace {

Form sensitivity_form() {
  return {
      .tab = "What matters",
      .heading = "Which rules matter most?",
      .purpose =
          "Unless you choose numbers, killdice tries each plausible reading of the assumed rules.",
      .button = "Weigh them",
      .parts = {{.widget = Widget::axes,
                 .field = Field::vary,
                 .legend = "Numbers to try",
                 .id = "study",
                 .add = "Choose a number to try",
                 .forces = 3,
                 .prefers_readings = true},
                {Widget::metric}},
      .folded = {{Widget::axis_menu, SensitivityField::unit, "Give each one's worth in"}},
      .least_parameters = 1};
}

}  // namespace

Command sensitivity_command() {
  return {
      .name = "sensitivity",
      .summary = "Which rules matter, and what is an HMG worth?",
      .examples =
          {"killdice sensitivity wall-game2",
           "killdice sensitivity wall-game2 --vary attacker.squads=2..6 --vary defender.hmg=0..4"},
      .operands = {scenario_operand()},
      .options = with_job_options(
          {option::vary().with_help("Values to try; repeatable (default: the plausible readings)"),
           option::metric(),
           {SensitivityField::unit, "NAME",
            "The varied number to give worth in (default: the first)"},
           option::set(),
           option::trials().with_help(
               "Trials a combination (default: chosen to suit their number)"),
           option::precision().with_help("Know each combination to within E; --trials is the cap"),
           option::top()}),
      .inquire = make_inquiry<SensitivityInquiry>,
      .present = present_sensitivity,
      .form = sensitivity_form()};
}

}  // namespace killdice::service
