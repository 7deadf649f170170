#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "model/question.hpp"

namespace killdice::model {

/// A 64-bit FNV-1a (Fowler-Noll-Vo) hash of a sequence of things. Result folders store these, so
/// what it gives must never change; std::hash and Boost's hashes make no such promise.
class Digest {
 public:
  Digest& add(std::uint64_t number);
  Digest& add(std::string_view text);
  Digest& add_decimal(double number);
  /// Parameters go by name, and those at their defaults are left out, so that a release with new
  /// parameters still knows an old job. For the same reason a built-in kind goes by its name alone,
  /// and any other by its identity.
  Digest& add(const Settings& settings);
  Digest& add(const Kind& kind, const Axis& axis);

  std::uint64_t value() const { return value_; }
  /// Sixteen hexadecimal digits.
  std::string text() const;

 private:
  void add_byte(std::uint8_t byte);

  std::uint64_t value_ = 0xcbf29ce484222325;
};

}  // namespace killdice::model
