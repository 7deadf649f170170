#pragma once

#include <stop_token>
#include <string>

namespace killdice::sim {

/// Turns Ctrl-C, SIGTERM and a hang-up into a stop request, and a closed pipe or a file-size limit
/// into a failed write. A command that has not stopped within a second is ended where it stands,
/// which the journal allows. Call it once, first thing.
std::stop_token watch_signals();

/// Throws Interrupted if a stop was requested.
void stop_if_asked(const std::stop_token& stop);

/// Sets what the user is told about going on, should the command be interrupted.
void set_resume_advice(std::string advice);

/// Says that the command was interrupted, and how to go on. Only the first call speaks.
void report_interruption();

}  // namespace killdice::sim
