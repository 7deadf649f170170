#pragma once

#include <cstdint>
#include <exception>
#include <string>
#include <string_view>
#include <utility>

// The journal's numbers and text as bytes, the same on every machine.
namespace killdice::service {

class ByteWriter {
 public:
  /// Seven bits to a byte, lowest first (LEB128), since most counts are small.
  void number(std::uint64_t value);
  void decimal(double value);
  void text(std::string_view value);

  /// Hands over what was written.
  std::string take() { return std::move(bytes_); }
  /// Makes room for all that is to come, since a string that grows holds two copies at once.
  void reserve(std::size_t bytes) { bytes_.reserve(bytes); }

 private:
  std::string bytes_;
};

/// The bytes are not what a ByteWriter wrote.
class Malformed : public std::exception {};

/// Each call throws Malformed rather than read past the end.
class ByteReader {
 public:
  explicit ByteReader(std::string_view bytes) : rest_(bytes) {}

  std::uint64_t number();
  double decimal();
  std::string_view text();
  /// A number of items to come, each of a byte or more, and so safe to make room for.
  std::size_t length();

  bool at_end() const { return rest_.empty(); }
  std::string_view rest() const { return rest_; }

 private:
  std::string_view rest_;
};

}  // namespace killdice::service
