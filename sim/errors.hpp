#pragma once

#include <stdexcept>

#include "analysis/executor.hpp"

// How a command ends. It returns `done` or `unmet`, and throws for the rest: model::InputError for
// bad input and refusals, or one of the errors here.
namespace killdice::sim {

enum class ExitCode {
  done = 0,
  unmet = 1,  ///< a check did not pass, or a search found nothing
  bad_input = 2,
  could_not_write = 3,
  internal_error = 70,  ///< a bug in killdice, or no memory left; EX_SOFTWARE of sysexits.h
  interrupted = 130,
};

/// A file or standard output could not be written, or saved work could not be read.
class WriteError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// Whatever read standard output has gone, as `head` does. Nobody needs to be told.
class ClosedPipe : public WriteError {
 public:
  ClosedPipe() : WriteError("standard output was closed") {}
};

/// A signal stopped the command.
using Interrupted = analysis::Stopped;

}  // namespace killdice::sim
