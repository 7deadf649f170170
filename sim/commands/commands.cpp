#include "sim/commands/commands.hpp"

#include <algorithm>

#include "service/core/registry.hpp"

namespace killdice::sim {

const std::vector<Command>& all_commands() {
  static const std::vector<Command> commands = [] {
    std::vector<Command> all;
    for (const service::Command& declared : service::all_commands()) {
      if (declared.inquire != nullptr) all.push_back(inquiry_command(declared));
    }
    // `merge` follows the commands whose pieces it joins.
    const auto streams = [](const Command& command) { return command.streams; };
    all.insert(std::find_if_not(all.begin(), all.end(), streams), merge_command());
    all.insert(all.end(), {explain_command(), report_command(), workbench_command(), list_command(),
                           params_command(), init_command(), examples_command()});
    return all;
  }();
  return commands;
}

}  // namespace killdice::sim
