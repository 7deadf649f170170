#pragma once

#include <string>

#include "language/compiler/evaluator/lists.hpp"

// Changing lists and records, whichever of them the dice have chosen, and reading fields.
namespace killdice::language::compiler {

AbstractValue read_field(Machine& m, AbstractValue record, const std::string& name);
void write_field(Machine& m, AbstractValue record, const std::string& name, AbstractValue value);

/// Replaces the contents of a list or a dict with what `change` makes of them.
void change_contents(Machine& m, AbstractValue object,
                     Callback<AbstractValue(const Contents&)> change);

/// `object[index] = value`.
void write_item(Machine& m, AbstractValue object, Place index, AbstractValue value);
void extend(Machine& m, AbstractValue list, const Contents& more);
void insert(Machine& m, AbstractValue list, Place index, AbstractValue item);
AbstractValue pop(Machine& m, AbstractValue list, Place index);
void remove(Machine& m, AbstractValue list, AbstractValue item);

}  // namespace killdice::language::compiler
