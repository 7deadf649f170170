#pragma once

#include <string>

namespace killdice::sim {

/// The release, as "1.2.3".
std::string version();

/// What `--version` prints.
std::string version_text();

}  // namespace killdice::sim
