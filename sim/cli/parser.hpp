#pragma once

#include <string>
#include <vector>

#include "sim/cli/command.hpp"

namespace killdice::sim {

/// A command to run or, with no command, text to print: help or the version.
struct Request {
  const Command* command = nullptr;
  Arguments arguments{};
  std::string text{};
};

/// `words` leaves out the program's name. Throws InputError for wrong usage.
Request parse_command_line(const std::vector<Command>& commands,
                           const std::vector<std::string>& words);

}  // namespace killdice::sim
