#pragma once

#include "service/core/inquiry.hpp"
#include "sim/cli/command_line.hpp"

namespace killdice::sim {

/// Has an inquiry played, prints its answer, and writes its folder if there is an --out.
ExitCode ask(const Arguments& arguments, CommandLine& front, service::Inquiry& inquiry);

}  // namespace killdice::sim
