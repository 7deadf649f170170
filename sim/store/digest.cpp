#include "sim/store/digest.hpp"

#include <fmt/core.h>

#include <bit>

namespace killdice::sim {

void Digest::add_byte(std::uint8_t byte) {
  constexpr std::uint64_t kPrime = 0x100000001b3;
  value_ = (value_ ^ byte) * kPrime;
}

Digest& Digest::add(std::uint64_t number) {
  for (int shift = 0; shift < 64; shift += 8) add_byte(static_cast<std::uint8_t>(number >> shift));
  return *this;
}

Digest& Digest::add(std::string_view text) {
  add(text.size());
  for (const char letter : text) add_byte(static_cast<std::uint8_t>(letter));
  return *this;
}

Digest& Digest::add_decimal(double number) { return add(std::bit_cast<std::uint64_t>(number)); }

Digest& Digest::add(const rules::Settings& settings) {
  const rules::Kind& kind = settings.kind();
  add(kind.name);
  for (std::size_t i = 0; i < kind.parameters.size(); ++i) {
    const rules::Value& value = settings.values()[i];
    if (value == kind.parameters[i].default_value) continue;
    add(kind.parameters[i].name).add(rules::to_text(value));
  }
  return add("");
}

Digest& Digest::add(const rules::Kind& kind, const rules::Axis& axis) {
  for (const std::size_t parameter : axis.parameters) add(kind.parameters[parameter].name);
  add(axis.steps());
  for (std::size_t i = 0; i < axis.values.size(); ++i) {
    const std::optional<rules::Value> value = axis.values[i];
    add(value ? rules::to_text(*value) : "");
  }
  for (std::size_t i = 0; i < axis.labels.size(); ++i) add(axis.labels[i]);
  return *this;
}

std::string Digest::text() const { return fmt::format("{:016x}", value_); }

}  // namespace killdice::sim
