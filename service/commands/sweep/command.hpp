#pragma once

#include "service/core/command.hpp"

namespace killdice::service {

struct SweepField {
  static constexpr Field cells{"cells"};
  static constexpr Field shard{"shard"};
};

Command run_command();
Command sweep_command();

}  // namespace killdice::service
