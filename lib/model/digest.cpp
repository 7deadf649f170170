#include "model/digest.hpp"

#include <fmt/core.h>

#include <bit>

namespace killdice::model {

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

Digest& Digest::add(const Settings& settings) {
  const Kind& kind = settings.kind();
  if (kind.is_built_in()) {
    add(kind.name);
  } else {
    add(kind.identity());
  }
  for (const std::size_t index : settings.values().to_list()) {
    const Value value = settings.values()[index];
    const Parameter& parameter = kind.parameter(index);
    if (index < kind.parameters.size() && value == parameter.default_value) continue;
    add(parameter.name).add(to_text(value));
  }
  if (const std::uint64_t play = settings.play().identity(); play != 0) add(play);
  return add("");
}

Digest& Digest::add(const Kind& kind, const Axis& axis) {
  for (const std::size_t parameter : axis.parameters) add(kind.parameter(parameter).name);
  add(axis.steps());
  for (std::size_t i = 0; i < axis.values.size(); ++i) {
    const std::optional<Value> value = axis.values[i];
    add(value ? to_text(*value) : "");
  }
  for (std::size_t i = 0; i < axis.labels.size(); ++i) add(axis.labels[i]);
  for (const OwnColumn& column : axis.own_columns) {
    add(column.heading);
    for (std::size_t i = 0; i < column.entries.size(); ++i) add(column.entries[i]);
  }
  return *this;
}

std::string Digest::text() const { return fmt::format("{:016x}", value_); }

}  // namespace killdice::model
