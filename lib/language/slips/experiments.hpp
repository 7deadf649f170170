#pragma once

#include <optional>
#include <vector>

#include "language/rulebook.hpp"

// What reading a file cannot settle is settled by a witness: a trial that shows the slip. The
// trials are of a copy of the rules, at the default parameters and at some beside them. They are
// fixed and limited in steps, so every machine gives a file the same answer, and soon.
namespace killdice::language {

struct PoolLoop {
  /// The list that is walked.
  const Expr* items;
  /// Every expression in a round.
  std::vector<const Expr*> inside;
};

/// The place of a loop for which a trial's results change when just its list is shuffled.
std::optional<std::size_t> find_order_that_matters(const Rulebook& rulebook,
                                                   const std::vector<PoolLoop>& loops);

/// The place, among these places in Program::functions, of one that a trial runs to its very end.
std::optional<std::size_t> find_running_off(const Rulebook& rulebook,
                                            const std::vector<int>& functions);

}  // namespace killdice::language
