#pragma once

#include <filesystem>

namespace killdice::sim {

/// What is installed with the program is found from here, so that an installation can be moved.
inline std::filesystem::path this_program() {
  std::error_code ignored;
  return std::filesystem::read_symlink("/proc/self/exe", ignored);
}

}  // namespace killdice::sim
