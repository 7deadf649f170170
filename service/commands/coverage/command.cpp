#include "service/commands/coverage/command.hpp"

#include "service/commands/coverage/inquiry.hpp"
#include "service/core/options.hpp"

namespace killdice::service {

Command coverage_command() {
  return {.name = "coverage",
          .summary = "Which of my rules never come into play?",
          .examples = {"killdice coverage farm.kd",
                       "killdice coverage farm.kd --set turns=10 --out results/coverage"},
          .operands = {{"SCENARIO", "A rules file, or a TOML file that names one"}},
          .options = {option::set(),
                      option::trials().with_help("The battles to play, die by die (default 10k)"),
                      option::top(),
                      {Field::given, "TEST", "Count only the trials that fit this test"},
                      option::play(),
                      option::practice(),
                      option::seed(),
                      option::threads()},
          .inquire = make_inquiry<CoverageInquiry>,
          .present = present_coverage};
}

}  // namespace killdice::service
