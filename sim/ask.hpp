#pragma once

#include "service/core/inquiry.hpp"
#include "sim/cli/command_line.hpp"
#include "sim/cli/options.hpp"

namespace killdice::sim {

/// Has the inquiry check the columns of the tables that will be printed or written.
void check_columns(const Arguments& arguments, Format format, const service::Inquiry& inquiry);

/// Has an analysis played, prints its answer, and writes its folder if there is an --out.
ExitCode ask(const Arguments& arguments, CommandLine& front, service::Inquiry& inquiry);

/// The whole of a command that needs nothing but its inquiry.
template <class Inquiry>
ExitCode run_inquiry(const Arguments& arguments, const std::stop_token& stop) {
  CommandLine front(stop);
  Inquiry inquiry(front.request_of(arguments));
  return ask(arguments, front, inquiry);
}

}  // namespace killdice::sim
