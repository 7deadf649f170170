#pragma once

#include <cstdint>
#include <string_view>

namespace killdice::formats {

/// What tells a damaged file from a sound one. The CRC-32 is the same as zlib's.
struct FileCheck {
  std::uint64_t bytes = 0;
  std::uint32_t crc32 = 0;

  void add(std::string_view more);
  bool operator==(const FileCheck&) const = default;
};

}  // namespace killdice::formats
