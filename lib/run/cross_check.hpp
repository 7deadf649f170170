#pragma once

#include "run/method.hpp"
#include "run/task.hpp"

// Holds a compiled rules file to the interpreter, where the machine that runs killdice cannot be
// trusted to run it right: a browser compiles killdice itself again, while it runs.
namespace killdice::runner {

/// Whether some trials are too unlike an outcome to be of the same game. If they are of the same
/// game, and independent of it, the chance of true is below 1e-9.
bool contradicts(const model::Tally& trials, const model::Outcome& outcome);

/// Whether a few hundred interpreted trials contradict what the task's rules were compiled to.
/// They show a chance that is out by 15 to 30 points, or less if it is near 0 or 1. It is false for
/// a result that no compiled form had a part in.
bool is_miscompiled(const Method& method, const Task& task, const CellResult& result);

}  // namespace killdice::runner
