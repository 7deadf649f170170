#pragma once

#include <string>

namespace killdice::sim {

/// What `--version` prints.
std::string version_text();

}  // namespace killdice::sim
