#pragma once

#include "service/core/command.hpp"
#include "service/core/content.hpp"

namespace killdice::service {

struct SensitivityField {
  static constexpr Field unit{"unit"};
};

Command sensitivity_command();

inline constexpr const char* kIndicesFile = "sensitivity.csv";
inline constexpr const char* kEffectsFile = "effects.csv";
inline constexpr const char* kReadingsFile = "readings.csv";
inline constexpr const char* kWorthFile = "worth.csv";
inline constexpr const char* kReadingsFigure = "readings";
inline constexpr const char* kIndicesFigure = "indices";

Content present_sensitivity(const Results& results, const Style& style);

}  // namespace killdice::service
