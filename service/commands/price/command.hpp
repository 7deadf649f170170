#pragma once

#include "service/core/command.hpp"

namespace killdice::service {

struct PriceField {
  static constexpr Field ours{"ours"};
  static constexpr Field theirs{"theirs"};
  static constexpr Field base{"base"};
  static constexpr Field budget{"budget"};
};

Command price_command();

}  // namespace killdice::service
