#pragma once

#include <cstddef>
#include <cstdint>

#include "ir/limits.hpp"

// What a rules file may ask for. They make a stranger's file safe to run.
namespace killdice::language {

/// Of a file together with all that it includes.
inline constexpr std::size_t kMostTextBytes = std::size_t{1} << 20;
/// Blocks, brackets, operators and included files inside one another.
inline constexpr int kMostNesting = 100;
inline constexpr int kMostIncludes = 1000;
inline constexpr std::size_t kMostFunctionParameters = 100;
inline constexpr std::size_t kMostNameBytes = 200;
inline constexpr std::size_t kMostParameters = 200;
inline constexpr std::size_t kMostResults = 100;
inline constexpr std::size_t kMostSheets = 100;
/// Different tallies, and different names that are tracked.
inline constexpr std::size_t kMostLogged = 100;
inline constexpr std::size_t kMostChoices = 100;
/// The last step of a `track`, and the size of a number that a `tally` is by.
inline constexpr int kMostLogSteps = 1000;
inline constexpr int kUsualExplosions = 20;
inline constexpr int kMostExplosions = 100;

using ir::kLargestResult;
using ir::kLargestWhole;
using ir::kMostFaces;
using ir::kMostPoolDice;
using ir::kMostSteps;
using ir::kMostWhileRounds;
/// Of a list, a tuple or a dict.
inline constexpr int kMostItems = 100'000;
inline constexpr int kMostCallDepth = 100;
/// The levels of syntax tree that calls in progress may span between them, which bounds the
/// processor's stack: each level is a few calls of an interpreter's.
inline constexpr int kMostHeight = 2500;
/// Of all the lists and records that one trial, or the top level, makes.
inline constexpr std::size_t kMostArenaBytes = std::size_t{128} << 20;

}  // namespace killdice::language
