#pragma once

#include <vector>

#include "sim/cli/command.hpp"

namespace killdice::sim {

/// The registry's commands and the program's own, in the order that help lists them.
const std::vector<Command>& all_commands();

// Each is in the file of its name.
Command inquiry_command(const service::Command& declared);
Command merge_command();
Command explain_command();
Command report_command();
Command workbench_command();
Command list_command();
Command params_command();
Command init_command();
Command examples_command();

}  // namespace killdice::sim
