#pragma once

#include <string>
#include <vector>

// The messages for names that mean nothing here.
namespace killdice::language {

std::string unknown_variable(const std::string& name, const std::vector<std::string>& known);
/// `own` has the names of the file's functions.
std::string unknown_function(const std::string& name, std::vector<std::string> own);
std::string unknown_method(const std::string& name);

}  // namespace killdice::language
