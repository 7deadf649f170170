#pragma once

#include "service/commands/sweep/inquiry.hpp"
#include "sim/cli/command_line.hpp"

namespace killdice::sim {

/// Has a run or a sweep played, and prints and writes its cells as they come.
ExitCode play_sweep(const Arguments& arguments, CommandLine& front, service::SweepInquiry& inquiry);

}  // namespace killdice::sim
