#pragma once

#include "language/checks/flow.hpp"
#include "language/checks/types.hpp"
#include "language/rulebook.hpp"
#include "language/slips/changes.hpp"

// What the checks for slips know of a file, and the checks. Each throws Mistake.
namespace killdice::language {

struct Evidence {
  explicit Evidence(const Rulebook& its_rulebook)
      : rulebook(its_rulebook),
        program(rulebook.program),
        types(program),
        flow(program),
        changes(program, types, flow) {}

  const Rulebook& rulebook;
  const Program& program;
  InferredTypes types;
  DataFlow flow;
  Changes changes;
};

/// A name that is defined twice, or that just misses the one that it should replace. Gives notes.
std::vector<std::string> check_definitions(const Evidence& evidence);

/// `chance(0.5)`.
void check_chances(const Evidence& evidence);

/// `r == 5 or 6`, `r == 1-3`, and a list where one number belongs.
void check_comparisons(const Evidence& evidence);

/// A value that is worked out or set, and that nothing reads.
void check_lost_values(const Evidence& evidence);

/// `[record(…)] * 5`.
void check_shared_items(const Evidence& evidence);

/// A rule that is tested, and may end with no answer.
void check_returns(const Evidence& evidence);

/// A pool that is taken to be in the order thrown, and joined pools that are taken to be sorted.
void check_pool_order(const Evidence& evidence);

}  // namespace killdice::language
