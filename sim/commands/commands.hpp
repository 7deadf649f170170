#pragma once

#include <vector>

#include "sim/cli/command.hpp"

namespace killdice::sim {

/// Every command, in the order that help lists them.
const std::vector<Command>& all_commands();

// Each is in the file of its name.
Command run_command();
Command sweep_command();
Command balance_command();
Command sensitivity_command();
Command compare_command();
Command check_command();
Command matchups_command();
Command price_command();
Command explain_command();
Command report_command();
Command merge_command();
Command list_command();
Command params_command();
Command init_command();
Command examples_command();

}  // namespace killdice::sim
