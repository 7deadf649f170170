#pragma once

#include "service/core/content.hpp"

namespace killdice::service {

inline constexpr const char* kBalanceFile = "balance.csv";
inline constexpr const char* kGoalsFile = "goals.csv";
inline constexpr const char* kCandidatesFigure = "candidates";

Content present_balance(const Results& results, const Style& style);

}  // namespace killdice::service
