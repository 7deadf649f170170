#pragma once

#include "service/core/content.hpp"

namespace killdice::service {

inline constexpr const char* kPricesFile = "prices.csv";
inline constexpr const char* kPricedPairsFile = "matchups.csv";
inline constexpr const char* kPricesFigure = "prices";
inline constexpr const char* kPricedPairsFigure = "matchups";

Content present_price(const Results& results, const Style& style);

}  // namespace killdice::service
