#include "service/commands/check/command.hpp"

#include "service/commands/check/inquiry.hpp"
#include "service/core/options.hpp"

namespace killdice::service {
namespace {

Form check_form() {
  return {.tab = "Check",
          .heading = "Does the balance that I want still hold?",
          .purpose = "Write down what you expect, and check it after every change.",
          .button = "Check them",
          .parts = {{Widget::expectations}}};
}

}  // namespace

Command check_command() {
  return {.name = "check",
          .summary = "Does the balance that I wrote down still hold?",
          .examples = {"killdice check wall-game2",
                       "killdice check scenarios/*.toml --junit balance.xml"},
          .operands = {{"SCENARIO", "A TOML file, a folder of them, or a built-in name", true}},
          .options = with_job_options(
              {option::set().with_help("Override a parameter in every scenario; repeatable"),
               option::trials().with_help("Trials an expectation (default 1M)"),
               option::precision().with_help("Know each metric to within E; --trials is the cap"),
               option::top()}),
          .inquire = make_inquiry<CheckInquiry>,
          .present = present_check,
          .test_cases = test_cases,
          .form = check_form()};
}

}  // namespace killdice::service
