#pragma once

#include "service/core/command.hpp"
#include "service/core/content.hpp"

namespace killdice::service {

Command tactics_command();

inline constexpr const char* kDecisionsFile = "decisions.csv";
inline constexpr const char* kPlaysFile = "plays.csv";
inline constexpr const char* kSituationsFile = "situations.csv";
inline constexpr const char* kPlaysFigure = "plays";

Content present_tactics(const Results& results, const Style& style);

}  // namespace killdice::service
