#pragma once

#include "service/core/command.hpp"
#include "service/core/content.hpp"

namespace killdice::service {

Command coverage_command();

inline constexpr const char* kCoverageFile = "coverage.csv";

Content present_coverage(const Results& results, const Style& style);

}  // namespace killdice::service
