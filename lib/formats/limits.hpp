#pragma once

#include <cstddef>

#include "model/question.hpp"

// The most that killdice reads. Each is far above real use, and is checked before the memory or
// the time that it guards is spent.
namespace killdice::formats {

inline constexpr std::size_t kMebibyte = std::size_t{1} << 20;

/// Whoever opens a file need read only one byte more than these for the parser to refuse it.
inline constexpr std::size_t kMostScenarioBytes = 4 * kMebibyte;
inline constexpr std::size_t kMostCellsBytes = 64 * kMebibyte;
inline constexpr std::size_t kMostStrategyBytes = 256 * kMebibyte;

/// In a scenario: brackets within brackets, a key's bytes and dotted parts, and the key parts,
/// values and lists of the whole file.
inline constexpr std::size_t kMostNesting = 16;
inline constexpr std::size_t kMostKeyBytes = 1000;
inline constexpr std::size_t kMostKeyParts = 32;
inline constexpr std::size_t kMostItems = 100'000;

/// In a cells file. Excel's widest sheet has 16,384 columns.
inline constexpr std::size_t kMostColumns = 20'000;
inline constexpr std::size_t kMostTitleRows = 100;
inline constexpr std::size_t kMostLabelBytes = 1000;

/// In a spreadsheet of the rules: a file's bytes, unpacked, and a table's rows and columns.
inline constexpr std::size_t kMostSheetBytes = 64 * kMebibyte;
inline constexpr std::size_t kMostSheetRows = 100'000;
inline constexpr std::size_t kMostSheetColumns = 200;
inline constexpr std::size_t kMostDifferentCells = 2'000'000;

/// A field of a cells file, or a string of a scenario.
inline constexpr std::size_t kMostFieldBytes = 100'000;

/// An expression's text, which is repeated in every row of results that counts it.
inline constexpr std::size_t kMostTestBytes = 1000;
/// The designer's own metrics, and the name of one, which may be part of a figure's file name.
inline constexpr std::size_t kMostOwnMetrics = 100;
inline constexpr std::size_t kMostMetricNameBytes = 100;
/// Scenario files that extend one another.
inline constexpr std::size_t kMostExtended = 20;

using model::kMostCells;
/// In one --vary or one cells file: cells times parameters, and the numbers in their lists.
inline constexpr std::size_t kMostValues = 10'000'000;

}  // namespace killdice::formats
