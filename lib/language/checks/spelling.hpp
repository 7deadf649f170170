#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace killdice::language {

/// "did you mean 'rifles'?" for the nearest of the names, or `otherwise` if none is near.
std::string nearest_or(std::string_view text, const std::vector<std::string>& names,
                       std::string_view otherwise);

/// "'a', 'b' and 'c'", cut short if there are many.
std::string quoted_list(const std::vector<std::string>& names, std::string_view conjunction);

// The messages for names that mean nothing here: unknown_names.cpp.
std::string unknown_variable(const std::string& name, const std::vector<std::string>& known);
/// `own` has the names of the file's functions.
std::string unknown_function(const std::string& name, std::vector<std::string> own);
std::string unknown_method(const std::string& name);

}  // namespace killdice::language
