#pragma once

#include "service/core/content.hpp"

namespace killdice::service {

inline constexpr const char* kCheckFile = "check.csv";
inline constexpr const char* kVerdictsFigure = "verdicts";

Content present_check(const Results& results, const Style& style);

}  // namespace killdice::service
