#pragma once

#include "service/core/command.hpp"
#include "service/core/content.hpp"

namespace killdice::service {

struct BalanceField {
  static constexpr Field tune{"tune"};
  static constexpr Field max_over{"max-over"};
  static constexpr Field min_over{"min-over"};
};

Command balance_command();

inline constexpr const char* kBalanceFile = "balance.csv";
inline constexpr const char* kGoalsFile = "goals.csv";
inline constexpr const char* kCandidatesFigure = "candidates";

Content present_balance(const Results& results, const Style& style);

}  // namespace killdice::service
