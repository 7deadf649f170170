#include "sim/commands/commands.hpp"

namespace killdice::sim {

const std::vector<Command>& all_commands() {
  // clang-format off
  static const std::vector<Command> commands = {
      // Playing
      run_command(),
      sweep_command(),
      merge_command(),

      // Analysis
      balance_command(),
      sensitivity_command(),
      compare_command(),
      check_command(),
      matchups_command(),
      price_command(),

      // Showing
      explain_command(),
      report_command(),

      // Finding your way
      list_command(),
      params_command(),
      init_command(),
      examples_command(),
  };
  // clang-format on
  return commands;
}

}  // namespace killdice::sim
