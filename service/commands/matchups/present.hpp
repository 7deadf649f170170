#pragma once

#include <array>

#include "service/core/content.hpp"

namespace killdice::service {

inline constexpr const char* kMixFile = "mix.csv";
inline constexpr const char* kPairsFile = "matchups.csv";
inline constexpr const char* kMixFigure = "mix";
inline constexpr const char* kPairsFigure = "matchups";

/// The columns of the two tables besides the parameters, which follow `side` or come first.
inline constexpr std::array kMixColumns = {"side",    "share",     "estimate", "ci_low",
                                           "ci_high", "dominated", "take_it"};
inline constexpr std::array kPairColumns = {"estimate", "ci_low", "ci_high", "trials"};

Content present_matchups(const Results& results, const Style& style);

}  // namespace killdice::service
