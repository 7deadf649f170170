#include "service/core/registry.hpp"

#include <algorithm>
#include <set>

#include "service/commands/balance/command.hpp"
#include "service/commands/check/command.hpp"
#include "service/commands/compare/command.hpp"
#include "service/commands/coverage/command.hpp"
#include "service/commands/explain/command.hpp"
#include "service/commands/matchups/command.hpp"
#include "service/commands/price/command.hpp"
#include "service/commands/sensitivity/command.hpp"
#include "service/commands/sweep/command.hpp"
#include "service/commands/tactics/command.hpp"

namespace killdice::service {

const std::vector<Command>& all_commands() {
  // clang-format off
  static const std::vector<Command> commands = {
      run_command(),
      sweep_command(),
      balance_command(),
      sensitivity_command(),
      compare_command(),
      check_command(),
      matchups_command(),
      price_command(),
      tactics_command(),
      coverage_command(),
      explain_command(),
  };
  // clang-format on
  return commands;
}

const Command* find_command(std::string_view name) {
  for (const Command& command : all_commands()) {
    if (command.name == name) return &command;
  }
  return nullptr;
}

const std::vector<Field>& all_fields() {
  static const std::vector<Field> fields = [] {
    std::set<Field> taken;
    for (const Command& command : all_commands()) {
      for (const Option& option : command.options) taken.insert(option.field);
    }
    return std::vector<Field>(taken.begin(), taken.end());
  }();
  return fields;
}

std::optional<Field> find_field(std::string_view name) {
  const auto found = std::find(all_fields().begin(), all_fields().end(), Field{name});
  return found == all_fields().end() ? std::nullopt : std::optional(*found);
}

}  // namespace killdice::service
