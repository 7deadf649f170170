#pragma once

#include <filesystem>
#include <stop_token>
#include <string>

#include "sim/cli/command.hpp"

// Reports are drawn by the Python package killdice_report, in a process of its own. It asks this
// program for all that they say, with `report --brief`.
namespace killdice::sim {

class Reporter {
 public:
  /// Finds the package, and a Python that has its libraries: KILLDICE_PYTHON if that is set, and
  /// otherwise the first of those on the PATH and /usr/bin/python3. Throws InputError, saying what
  /// to install, if there is none.
  explicit Reporter(const std::stop_token& stop);

  /// Writes the folder's report. If the folder is bad, a file is in the way or a write fails, the
  /// package says why and this returns the code for it.
  /// Of the arguments, it heeds --force and --quiet.
  ExitCode draw(const std::filesystem::path& folder, const Arguments& arguments,
                const std::stop_token& stop) const;

 private:
  std::filesystem::path launcher_;
  std::string python_;
};

/// Runs a command that was given --report, and then draws its --out folder. Whatever would keep it
/// from drawing is refused before the command starts.
ExitCode run_and_report(const Command& command, const Arguments& arguments,
                        const std::stop_token& stop);

}  // namespace killdice::sim
