#pragma once

#include "service/core/command.hpp"

namespace killdice::service {

struct CompareField {
  static constexpr Field set_a{"set-a"};
  static constexpr Field set_b{"set-b"};
};

Command compare_command();

}  // namespace killdice::service
