#include "sim/cli/command.hpp"

#include <algorithm>

namespace killdice::sim {

bool Arguments::has(std::string_view option) const {
  return std::any_of(options.begin(), options.end(),
                     [&](const Given& given) { return given.name == option; });
}

std::vector<std::string> Arguments::values(std::string_view option) const {
  std::vector<std::string> found;
  for (const Given& given : options) {
    if (given.name == option && given.value) found.push_back(*given.value);
  }
  return found;
}

std::optional<std::string> Arguments::value(std::string_view option) const {
  const std::vector<std::string> found = values(option);
  return found.empty() ? std::nullopt : std::optional(found.back());
}

std::string Arguments::command_line(const std::vector<std::string>& left_out) const {
  std::string line = "killdice " + command;
  for (const std::string& word : positionals) line += " " + formats::shell_operand(word);
  for (const Given& given : options) {
    if (std::find(left_out.begin(), left_out.end(), given.name) != left_out.end()) continue;
    line += " " + given.name;
    if (given.value) line += " " + shell_quoted(*given.value);
  }
  return line;
}

}  // namespace killdice::sim
