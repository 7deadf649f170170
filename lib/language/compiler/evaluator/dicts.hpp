#pragma once

#include "language/compiler/evaluator/machine.hpp"

// A dict is a list of slots that have keys, in the order in which they were added.
namespace killdice::language::compiler {

/// Of a dict, or of a view of one.
const Contents& entries_of(Machine& m, AbstractValue dict);

struct Entry {
  Id found;
  /// Unborn if it is never found.
  AbstractValue value;
};
Entry find_entry(Machine& m, const Contents& entries, AbstractValue key);

/// The contents with the key set to the value.
AbstractValue with_entry(Machine& m, const Contents& entries, AbstractValue key,
                         AbstractValue value);

}  // namespace killdice::language::compiler
