#include "sim/version.hpp"

#include <fmt/core.h>

#include "dice/address.hpp"
#include "service/core/manifest.hpp"
#include "vector/engine.hpp"

namespace killdice::sim {

std::string version_text() {
  std::string sets;
  for (const std::string& set : vector::instruction_sets()) sets += " " + set;
  return fmt::format("killdice {}\nstream: {}\nsimd:{}\n", service::version(), dice::kStream, sets);
}

}  // namespace killdice::sim
