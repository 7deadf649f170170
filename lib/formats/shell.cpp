#include "formats/shell.hpp"

#include <algorithm>
#include <cctype>

namespace killdice::formats {

std::string shell_quoted(std::string_view word) {
  const auto is_plain = [](unsigned char letter) {
    return std::isalnum(letter) != 0 ||
           std::string_view("_-+=.,:/%@").find(static_cast<char>(letter)) != std::string_view::npos;
  };
  if (!word.empty() && std::all_of(word.begin(), word.end(), is_plain)) return std::string(word);
  std::string quoted = "'";
  for (const char letter : word) quoted += letter == '\'' ? "'\\''" : std::string(1, letter);
  return quoted + "'";
}

std::string shell_operand(const std::string& name) {
  return shell_quoted(name.starts_with('-') && name != "-" ? "./" + name : name);
}

}  // namespace killdice::formats
