#pragma once

#include <string>
#include <vector>

#include "language/rulebook.hpp"

// What a file counts.
namespace killdice::language {

/// The words of `endings`, given the value that the top level left there. Throws Mistake.
std::vector<std::string> read_endings(const Program& program, Value endings);

/// For each result, whether it is True or False: in some seeded trials of `defaults`, or, if that
/// is null or no trial of it ends, by the types that it can have.
std::vector<bool> find_yes_no(const Program& program, const Setup* defaults);

/// Fills in the rulebook's metrics and their sources. Throws Mistake.
void declare_metrics(Rulebook& rulebook, const std::vector<bool>& yes_no,
                     const std::vector<std::string>& endings);

}  // namespace killdice::language
