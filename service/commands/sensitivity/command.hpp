#pragma once

#include "service/core/command.hpp"

namespace killdice::service {

struct SensitivityField {
  static constexpr Field unit{"unit"};
};

Command sensitivity_command();

}  // namespace killdice::service
