#pragma once

#include <string>

#include "formats/scenario_file.hpp"
#include "sim/cli/command.hpp"

// The files that a user names. Everything here throws InputError.
namespace killdice::sim {

/// The bytes of a file, a pipe or /dev/stdin. Reading stops just past `most_bytes`, so that the
/// parser can refuse an endless input by its own limit.
std::string read_input_file(const std::string& path, std::size_t most_bytes);

/// The file of this name or, if there is none, the built-in scenario. The title is as written, and
/// may be empty.
formats::ScenarioFile load_scenario(const std::string& name);

/// The scenario that a positional names, with every --set applied. One with no title takes the
/// name as its title.
formats::ScenarioFile read_scenario(const Arguments& arguments, std::size_t positional = 0);

/// Says which --set has no effect, because one of these axes moves the same parameter.
void note_overridden_changes(const Arguments& arguments, const model::Kind& kind,
                             const std::vector<model::Axis>& axes);

}  // namespace killdice::sim
