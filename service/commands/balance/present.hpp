#pragma once

#include <array>

#include "service/core/content.hpp"

namespace killdice::service {

inline constexpr const char* kBalanceFile = "balance.csv";
inline constexpr const char* kGoalsFile = "goals.csv";
inline constexpr const char* kCandidatesFigure = "candidates";

/// The columns of balance.csv besides the parameters, which follow the first, and the miss, which
/// is last.
inline constexpr std::array kBalanceColumns = {"rank", "estimate", "ci_low", "ci_high",
                                               "gap",  "within",   "trials"};

Content present_balance(const Results& results, const Style& style);

}  // namespace killdice::service
