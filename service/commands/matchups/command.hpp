#pragma once

#include "service/core/command.hpp"
#include "service/core/content.hpp"

namespace killdice::service {

struct MatchupsField {
  static constexpr Field ours{"ours"};
  static constexpr Field theirs{"theirs"};
};

Command matchups_command();

inline constexpr const char* kMixFile = "mix.csv";
inline constexpr const char* kPairsFile = "matchups.csv";
inline constexpr const char* kMixFigure = "mix";
inline constexpr const char* kPairsFigure = "matchups";

Content present_matchups(const Results& results, const Style& style);

}  // namespace killdice::service
