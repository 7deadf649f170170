#pragma once

#include <array>
#include <string>
#include <vector>

#include "analysis/sensitivity.hpp"
#include "formats/records.hpp"
#include "service/core/answer.hpp"

namespace killdice::service {

inline constexpr const char* kIndicesFile = "sensitivity.csv";
inline constexpr const char* kEffectsFile = "effects.csv";
inline constexpr const char* kReadingsFile = "readings.csv";
inline constexpr const char* kWorthFile = "worth.csv";

/// The entries under `monotone`, in the order of `Trend`. Words and lists have none.
inline constexpr std::array kMonotone = {"up", "down", "no"};

/// Those files, in that order.
std::vector<NamedTable> sensitivity_files(const analysis::Grid& grid, const model::Metric& metric,
                                          const analysis::Sensitivity& found);

}  // namespace killdice::service
