// One libFuzzer program, for the property that CMake names in KILLDICE_PROPERTY.
#include <cstddef>
#include <cstdint>

#include "properties.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  killdice::testing::KILLDICE_PROPERTY({reinterpret_cast<const char*>(data), size});
  return 0;
}
