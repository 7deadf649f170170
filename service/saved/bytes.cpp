#include "service/saved/bytes.hpp"

#include <bit>

namespace killdice::service {
namespace {

constexpr int kBitsPerByte = 7;
constexpr std::uint8_t kMoreToCome = 1 << kBitsPerByte;

}  // namespace

void ByteWriter::number(std::uint64_t value) {
  for (; value >= kMoreToCome; value >>= kBitsPerByte)
    bytes_ += static_cast<char>(value | kMoreToCome);
  bytes_ += static_cast<char>(value);
}

void ByteWriter::decimal(double value) { number(std::bit_cast<std::uint64_t>(value)); }

void ByteWriter::text(std::string_view value) {
  number(value.size());
  bytes_ += value;
}

std::uint64_t ByteReader::number() {
  std::uint64_t value = 0;
  for (int shift = 0; shift < 64 && !rest_.empty(); shift += kBitsPerByte) {
    const auto byte = static_cast<std::uint8_t>(rest_.front());
    rest_.remove_prefix(1);
    value |= static_cast<std::uint64_t>(byte % kMoreToCome) << shift;
    if (byte < kMoreToCome) return value;
  }
  throw Malformed();
}

double ByteReader::decimal() { return std::bit_cast<double>(number()); }

std::size_t ByteReader::length() {
  const std::uint64_t items = number();
  if (items > rest_.size()) throw Malformed();
  return items;
}

std::string_view ByteReader::text() {
  const std::size_t size = length();
  const std::string_view value = rest_.substr(0, size);
  rest_.remove_prefix(size);
  return value;
}

}  // namespace killdice::service
