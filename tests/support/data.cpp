#include "support/data.hpp"

#include <fstream>
#include <sstream>
#include <stdexcept>

namespace killdice::testing {

std::string data_path(const std::string& name) { return KILLDICE_TEST_DATA "/" + name; }

std::string read_data(const std::string& name) {
  const std::ifstream file(data_path(name), std::ios::binary);
  if (!file) throw std::runtime_error("cannot read " + data_path(name));
  std::ostringstream bytes;
  bytes << file.rdbuf();
  return bytes.str();
}

}  // namespace killdice::testing
