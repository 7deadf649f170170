#pragma once

#include "service/core/command.hpp"

namespace killdice::service {

struct MatchupsField {
  static constexpr Field ours{"ours"};
  static constexpr Field theirs{"theirs"};
};

Command matchups_command();

}  // namespace killdice::service
