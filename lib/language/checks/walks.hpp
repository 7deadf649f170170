#pragma once

#include <functional>

#include "language/syntax/program.hpp"

namespace killdice::language {

/// Which code a walk takes in: all of it, or none of the functions that a later def replaces.
enum class Reach : std::uint8_t { all, in_force };

void for_each_statement(const Program& program, Reach reach,
                        const std::function<void(const Statement&)>& visit);
/// Takes in the functions' defaults too.
void for_each_expr(const Program& program, Reach reach,
                   const std::function<void(const Expr&)>& visit);

/// Where the top level last names a global.
Position place_of_global(const Program& program, int global);

/// The expression as a call of this Builtin, or null.
const Call* as_call(const Expr& expr, Builtin builtin);
/// Whether a built-in function is handed the argument an item at a time.
bool is_walked(const Call& call, const Argument& argument);

/// Whether it makes a new thing, which nothing else can yet see.
bool is_fresh(const Expr& value);

}  // namespace killdice::language
