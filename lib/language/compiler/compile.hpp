#pragma once

#include <cstddef>

#include "ir/form.hpp"
#include "language/rulebook.hpp"
#include "model/metric.hpp"

namespace killdice::language::compiler {

struct Options {
  /// A short list is sorted by taking in one number at a time. That is more operations, but it
  /// never has two sorted halves at once, which would multiply the exact engine's states.
  bool sorts_by_insertion = false;
  /// It also sets how long the compiler may try.
  std::size_t most_operations = 200'000;
  /// Whether the form may have a `choice`, for a decision that is made by a strategy; and whether
  /// it has one for every decision.
  bool takes_strategies = false;
  bool keeps_every_choice = false;
  /// A pool is usually drawn where it is first counted. With this, one that is thrown before a
  /// choice is drawn before it too, for the sake of players who see everything.
  bool throws_pools_early = false;
};

/// The compiled form of one cell. Throws Refusal, with the line and another way to write it, for
/// a program that has no such form.
ir::Ssa compile(const Setup& setup, Options options = {});

/// Throws Fault with the interpreter's message for the site, or failing that with the site's own.
[[noreturn]] void raise(const Setup& setup, const ir::FaultSite& site, bool keeps_a_log = false);

/// What to say of a loop that does not end.
ir::FaultSite endless(Position loop, bool went_round_too_often);

}  // namespace killdice::language::compiler
