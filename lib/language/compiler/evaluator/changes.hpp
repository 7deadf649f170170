#pragma once

#include <string>

#include "language/compiler/evaluator/lists.hpp"

// Changing lists and records, whichever of them the dice have chosen, and reading fields.
namespace killdice::language::compiler {

Term read_field(Machine& m, Term record, const std::string& name);
void write_field(Machine& m, Term record, const std::string& name, Term value);

/// Replaces the contents of a list or a dict with what `change` makes of them.
void change_contents(Machine& m, Term object, Callback<Term(const Contents&)> change);

/// `object[index] = value`.
void write_item(Machine& m, Term object, Place index, Term value);
void extend(Machine& m, Term list, const Contents& more);
void insert(Machine& m, Term list, Place index, Term item);
Term pop(Machine& m, Term list, Place index);
void remove(Machine& m, Term list, Term item);

}  // namespace killdice::language::compiler
