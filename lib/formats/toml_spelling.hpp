#pragma once

#include <string>
#include <string_view>

#include "model/value.hpp"

// Text, names and values as TOML has them.
namespace killdice::formats {

std::string in_quotes(std::string_view text);
/// A dotted name, in quotes if it must be.
std::string as_key(const std::string& name);
std::string to_toml(const model::Value& value);

}  // namespace killdice::formats
