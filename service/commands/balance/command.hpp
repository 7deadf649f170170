#pragma once

#include "service/core/command.hpp"

namespace killdice::service {

struct BalanceField {
  static constexpr Field tune{"tune"};
  static constexpr Field max_over{"max-over"};
  static constexpr Field min_over{"min-over"};
};

Command balance_command();

}  // namespace killdice::service
