#pragma once

#include "language/syntax/program.hpp"

// The stages that a parsed program goes through, in this order. Each throws Mistake.
namespace killdice::language {

/// Gives every name its slot, and every call its function and parameters.
void resolve_names(Program& program);

/// Makes a Declare of each line that gives a name an army.
void find_armies(Program& program);

/// What may stand only in some places: generators, lambdas, f-strings, `print`, `param`.
void check_placement(const Program& program);

/// Finds `play`, the parameters and the results.
void find_declarations(Program& program);

/// Finds the names of the tallies, and of what is tracked.
void find_logged(Program& program);

/// Finds each `choose`, with its name and what it looks at.
void find_choices(Program& program);

/// A field that no record has.
void check_fields(const Program& program);

class InferredTypes;

inline constexpr const char* kOneAgainstSeveral =
    "this compares one value with several at once; for any of them write x in [5, 6], or for none "
    "of them x not in [5, 6]";

/// A die used as a number, and other values that can only be of the wrong type.
void check_types(const Program& program, const InferredTypes& types);

/// Dice thrown, or something changed, where it may not be.
void check_effects(const Program& program, const InferredTypes& types);

}  // namespace killdice::language
