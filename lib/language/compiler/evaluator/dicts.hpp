#pragma once

#include "language/compiler/evaluator/machine.hpp"

// A dict is a list of slots that have keys, in the order in which they were added.
namespace killdice::language::compiler {

/// Of a dict, or of a view of one.
const Contents& entries_of(Machine& m, Term dict);

struct Entry {
  Id found;
  /// Unborn if it is never found.
  Term value;
};
Entry find_entry(Machine& m, const Contents& entries, Term key);

/// The contents with the key set to the value.
Term with_entry(Machine& m, const Contents& entries, Term key, Term value);

}  // namespace killdice::language::compiler
