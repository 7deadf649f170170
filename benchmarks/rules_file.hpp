#pragma once

#include <fstream>
#include <iterator>
#include <string>

#include "games/rules_file.hpp"

namespace killdice {

/// The kind of one of the tests' rules files, by a name such as "wall".
inline model::SharedKind bench_rules_file(const std::string& name) {
  const auto read = [](const std::string& path) {
    std::ifstream file(path);
    return std::string(std::istreambuf_iterator<char>(file), {});
  };
  const std::string path = std::string(KILLDICE_BENCH_RULES "/") + name + ".kd";
  return games::declare_rules_file({path, read(path)}, read);
}

}  // namespace killdice
