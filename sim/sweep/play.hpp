#pragma once

#include <vector>

#include "formats/scenario_file.hpp"
#include "sim/cli/command.hpp"

// What `run` and `sweep` have in common, which is all but their axes.
namespace killdice::sim {

Option sort_option();

/// `own`, followed by the options that both take.
std::vector<Option> with_sweep_options(std::vector<Option> own);

ExitCode play_sweep(const Arguments& arguments, formats::ScenarioFile scenario,
                    std::vector<rules::Axis> axes, const std::stop_token& stop);

}  // namespace killdice::sim
