#pragma once

#include "service/commands/sweep/inquiry.hpp"
#include "sim/cli/command.hpp"

namespace killdice::sim {

/// The whole of `run` or `sweep`.
ExitCode play_sweep(const Arguments& arguments, service::SweepInquiry::Command command,
                    const std::stop_token& stop);

}  // namespace killdice::sim
