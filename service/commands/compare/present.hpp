#pragma once

#include "service/core/content.hpp"

namespace killdice::service {

inline constexpr const char* kCompareFile = "compare.csv";
inline constexpr const char* kDifferencesFigure = "differences";

Content present_compare(const Results& results, const Style& style);

}  // namespace killdice::service
