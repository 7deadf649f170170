#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "rules/question.hpp"

namespace killdice::sim {

/// A 64-bit FNV-1a hash of a sequence of things. Result folders store these, so what it gives must
/// never change; std::hash and Boost's hashes make no such promise.
class Digest {
 public:
  Digest& add(std::uint64_t number);
  Digest& add(std::string_view text);
  Digest& add_decimal(double number);
  /// Parameters go by name, and those at their defaults are left out, so that a release with new
  /// parameters still knows an old job.
  Digest& add(const rules::Settings& settings);
  Digest& add(const rules::Kind& kind, const rules::Axis& axis);

  std::uint64_t value() const { return value_; }
  /// Sixteen hexadecimal digits.
  std::string text() const;

 private:
  void add_byte(std::uint8_t byte);

  std::uint64_t value_ = 0xcbf29ce484222325;
};

}  // namespace killdice::sim
