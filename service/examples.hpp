#pragma once

#include <string>
#include <vector>

#include "model/kind.hpp"
#include "service/answer.hpp"

// The example rules files.
namespace killdice::service {

/// Their names and titles.
Answer list_examples();

/// The example of this name, with or without `.kd`, and then those that it includes. Throws
/// InputError if there is none.
std::vector<model::SourceFile> example_files(const std::string& name);

}  // namespace killdice::service
