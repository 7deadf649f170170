#include "formats/toml_spelling.hpp"

#include <algorithm>

#include "formats/json_string.hpp"
#include "formats/text.hpp"

namespace killdice::formats {

std::string in_quotes(std::string_view text) {
  std::string quoted;
  append_quoted(quoted, text);
  return quoted;
}

std::string to_toml(const model::Value& value) {
  if (const auto* word = std::get_if<std::string>(&value)) return in_quotes(*word);
  std::string text = model::to_text(value);
  replace_all(text, ",", ", ");
  const bool is_decimal = std::holds_alternative<double>(value);
  return is_decimal && text.find_first_of(".e") == std::string::npos ? text + ".0" : text;
}

/// TOML's bare keys are ASCII, and a rules file's names need not be.
std::string as_key(const std::string& name) {
  const auto is_bare = [](char c) { return is_letter(c) || is_digit(c) || c == '_' || c == '.'; };
  return std::all_of(name.begin(), name.end(), is_bare) ? name : in_quotes(name);
}

}  // namespace killdice::formats
