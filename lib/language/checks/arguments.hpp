#pragma once

#include <vector>

#include "language/syntax/program.hpp"

// Matching a call's arguments to parameters. Both throw Mistake if they do not fit.
namespace killdice::language {

/// The parameter that each argument is for.
std::vector<int> match_arguments(const Call& call, Position at, const Function& function);

/// Sets Argument::parameter, and puts the call in the form that its signature describes.
void match_arguments(Call& call, Position at, const Signature& signature);

}  // namespace killdice::language
