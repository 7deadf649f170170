#pragma once

#include "service/inquiry.hpp"
#include "sim/cli/command_line.hpp"

namespace killdice::sim {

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
