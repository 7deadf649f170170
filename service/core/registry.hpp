#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "service/core/command.hpp"

namespace killdice::service {

/// Every command that plays trials, in the order that help and the page's tabs list them.
const std::vector<Command>& all_commands();
/// Null if there is none.
const Command* find_command(std::string_view name);

/// Each field that any of them takes.
const std::vector<Field>& all_fields();
std::optional<Field> find_field(std::string_view name);

}  // namespace killdice::service
