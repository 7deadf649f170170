#pragma once

#include <cstddef>

#include "language/compiler/ssa/form.hpp"
#include "language/rulebook.hpp"
#include "model/metric.hpp"

namespace killdice::language::compiler {

inline constexpr std::size_t kMostOperations = 200'000;

/// The compiled form of one cell, with a result for each metric and then for each test. Throws
/// Refusal, with the line and another way to write it, for a program that has no such form.
Ssa compile(const Setup& setup, const model::Tests& tests);

/// Throws Fault with the site's message, line and caret.
[[noreturn]] void raise(const Setup& setup, const FaultSite& site);

/// What to say of a loop that does not end.
FaultSite endless(const Loop& loop);

}  // namespace killdice::language::compiler
