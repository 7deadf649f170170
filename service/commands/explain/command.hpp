#pragma once

#include "service/core/command.hpp"

namespace killdice::service {

struct ExplainField {
  static constexpr Field trial{"trial"};
  static constexpr Field where{"where"};
};

Command explain_command();

}  // namespace killdice::service
