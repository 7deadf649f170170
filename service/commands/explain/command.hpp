#pragma once

#include "service/core/command.hpp"

namespace killdice::service {

struct ExplainField {
  static constexpr Field trial{"trial"};
  static constexpr Field where{"where"};
  static constexpr Field dice{"dice"};
  static constexpr Field brief{"brief"};
};

Command explain_command();

}  // namespace killdice::service
