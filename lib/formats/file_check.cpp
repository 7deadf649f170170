#include "formats/file_check.hpp"

#include <boost/crc.hpp>

namespace killdice::formats {
namespace {

/// A CRC-32 as Boost takes it to go on from: its register, unreflected.
std::uint32_t remainder_of(std::uint32_t crc) {
  std::uint32_t remainder = 0;
  for (int bit = 0; bit < 32; ++bit) remainder = remainder << 1 | (~crc >> bit & 1);
  return remainder;
}

}  // namespace

void FileCheck::add(std::string_view more) {
  boost::crc_32_type crc(remainder_of(crc32));
  crc.process_bytes(more.data(), more.size());
  crc32 = crc.checksum();
  bytes += more.size();
}

}  // namespace killdice::formats
