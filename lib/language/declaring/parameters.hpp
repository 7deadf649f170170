#pragma once

#include <string>

#include "language/interpreter/machine.hpp"
#include "model/parameter.hpp"

// Between a file's `param` lines and a kind's parameters.
namespace killdice::language {

/// Throws Mistake if the arguments make no parameter.
model::Parameter read_parameter(Heap& heap, const Declare& declare,
                                const ParamArguments& arguments);

/// Whether the two have the same default and allow the same values.
bool allow_the_same(const model::Parameter& a, const model::Parameter& b);

/// A parameter's value as the file sees it. In a list, a number with no fraction is whole.
Value value_in_file(Machine& machine, const model::Value& value);

/// "hit_on" as "Hit on".
std::string label_of(std::string name);

}  // namespace killdice::language
