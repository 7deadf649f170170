#pragma once

#include <string>
#include <vector>

#include "service/core/job_spec.hpp"

namespace killdice::service {

/// A metric's name as part of a figure's file name. An expression may have any signs in it.
std::string file_name_of(std::string_view metric);

/// Whether a command's report draws a kind's scenery. That of a kind with an item table is drawn
/// with the items' chances, which only a run or a sweep has.
bool shows_scenery(const model::Kind& kind, const std::string& command);

/// The figures that a job's report will have whatever its trials show, by the names of their files
/// without the ending. It may have others.
std::vector<std::string> certain_figures(const JobSpec& job);

}  // namespace killdice::service
