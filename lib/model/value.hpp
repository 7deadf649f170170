#pragma once

#include <optional>
#include <string>
#include <variant>
#include <vector>

namespace killdice::model {

using Numbers = std::vector<double>;
using Rows = std::vector<Numbers>;

/// A parameter's value. The alternatives are in the order of `Type`.
using Value = std::variant<bool, int, double, std::string, Numbers, Rows>;

enum class Type { flag, whole, decimal, word, numbers, rows };

/// Empty unless it is a whole number or a decimal.
std::optional<double> number_in(const Value& value);

/// The value as a user types it after `--set`: words bare, lists as compact TOML, and decimals in
/// the fewest digits that read back to the same double.
std::string to_text(const Value& value);

}  // namespace killdice::model
