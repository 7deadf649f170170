#pragma once

#include <vector>

#include "formats/scenario_file.hpp"
#include "sim/cli/command.hpp"
#include "sim/sweep/plan.hpp"

// What `run` and `sweep` have in common, which is all but their axes.
namespace killdice::sim {

/// `own`, followed by the options that both take.
std::vector<Option> with_sweep_options(std::vector<Option> own);

/// The spec of a sweep or of one piece of it. Throws InputError, with the first cell's reason, if
/// no cell of the whole sweep can be played.
JobSpec checked_spec(const SweepPlan& plan, std::optional<Shard> shard,
                     const std::stop_token& stop);

ExitCode play_sweep(const Arguments& arguments, formats::ScenarioFile scenario,
                    std::vector<model::Axis> axes, const std::stop_token& stop);

}  // namespace killdice::sim
