#pragma once

#include <string>
#include <vector>

#include "language/interpreter/machine.hpp"
#include "language/rulebook.hpp"
#include "language/syntax/program.hpp"
#include "model/parameter.hpp"

// From a file's `param` lines and results to a kind's parameters and metrics.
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

/// The words of `endings`, given the value that the top level left there. Throws Mistake.
std::vector<std::string> read_endings(const Program& program, Value endings);

/// For each result, whether it is True or False: in some seeded trials of `defaults`, or, if that
/// is null or no trial of it ends, by the types that it can have.
std::vector<bool> find_yes_no(const Program& program, const Setup* defaults);

/// Fills in the rulebook's metrics and their sources. Throws Mistake.
void declare_metrics(Rulebook& rulebook, const std::vector<bool>& yes_no,
                     const std::vector<std::string>& endings);

/// Throws Mistake where a word parameter is compared with a word that it can never be, or a result
/// has an ending that is not one. `choices` has, for each parameter, the words of all its `param`s.
void check_words(const Program& program, const std::vector<std::vector<std::string>>& choices,
                 const std::vector<std::string>& endings);

}  // namespace killdice::language
