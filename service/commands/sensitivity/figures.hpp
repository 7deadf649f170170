#pragma once

#include "service/commands/sensitivity/study.hpp"

namespace killdice::service {

inline constexpr const char* kReadingsFigure = "readings";
inline constexpr const char* kIndicesFigure = "indices";

/// How far the answer moves, which rules matter, and what each does.
Chart readings_chart(const Study& study);
Chart indices_chart(const Study& study);
Chart rule_effects_chart(const Study& study);

}  // namespace killdice::service
