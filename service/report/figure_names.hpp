#pragma once

#include <string>
#include <vector>

#include "service/job_spec.hpp"

namespace killdice::service {

/// The figures that a job's report will have whatever its trials show, by the names of their files
/// without the ending. It may have others.
std::vector<std::string> certain_figures(const JobSpec& job);

}  // namespace killdice::service
