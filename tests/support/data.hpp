#pragma once

#include <string>

namespace killdice::testing {

/// The path of a file under tests/data.
std::string data_path(const std::string& name);

/// The bytes of a file under tests/data.
std::string read_data(const std::string& name);

}  // namespace killdice::testing
