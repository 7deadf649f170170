#pragma once

#include "service/core/inquiry.hpp"
#include "sim/cli/command_line.hpp"
#include "sim/cli/options.hpp"

namespace killdice::sim {

/// Has the inquiry check the columns of the tables that will be printed or written.
void check_columns(const Arguments& arguments, Format format, const service::Inquiry& inquiry);

/// Has an analysis played, prints its answer, and writes its folder if there is an --out.
ExitCode ask(const Arguments& arguments, CommandLine& front, service::Inquiry& inquiry);

}  // namespace killdice::sim
