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
/// In a dict, or a view of one.
Entry entry_in(Machine& m, AbstractValue dict, AbstractValue key);

/// The key as the dict would have it: see KeywordIndex.
AbstractValue key_for(Machine& m, AbstractValue dict, AbstractValue key);
/// A new, empty dict, which has keywords where the value is a dict that has.
AbstractValue make_dict_like(Machine& m, AbstractValue value);

/// The contents with the key set to the value.
AbstractValue with_entry(Machine& m, const Contents& entries, AbstractValue key,
                         AbstractValue value);

}  // namespace killdice::language::compiler
