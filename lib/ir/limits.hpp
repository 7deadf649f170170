#pragma once

#include <cstdint>

// The limits of a trial that ranges, and the engines that play the compiled form, count on.
namespace killdice::ir {

/// The size of a whole number, on either side of 0.
inline constexpr int kLargestWhole = 2'000'000'000;
inline constexpr int kLargestResult = 1'000'000;
inline constexpr int kMostPoolDice = 10'000;
inline constexpr int kMostFaces = 10'000;
/// Rounds of one `while`, counted from when the trial comes to it.
inline constexpr int kMostWhileRounds = 100'000;
/// In one trial, or in the top level.
inline constexpr std::int64_t kMostSteps = 10'000'000;

}  // namespace killdice::ir
