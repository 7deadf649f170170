#pragma once

#include "service/core/command.hpp"
#include "service/core/content.hpp"

namespace killdice::service {

struct PriceField {
  static constexpr Field ours{"ours"};
  static constexpr Field theirs{"theirs"};
  static constexpr Field base{"base"};
  static constexpr Field budget{"budget"};
};

Command price_command();

inline constexpr const char* kPricesFile = "prices.csv";
inline constexpr const char* kPricedPairsFile = "matchups.csv";
inline constexpr const char* kPricesFigure = "prices";
inline constexpr const char* kPricedPairsFigure = "matchups";

Content present_price(const Results& results, const Style& style);

}  // namespace killdice::service
