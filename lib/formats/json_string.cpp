#include "formats/json_string.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "formats/text.hpp"

namespace killdice::formats {

void append_quoted(std::string& out, std::string_view text) {
  const auto is_plain = [](char c) { return c >= ' ' && c <= '~' && c != '"' && c != '\\'; };
  if (std::all_of(text.begin(), text.end(), is_plain)) {
    out.append(1, '"').append(text).append(1, '"');
    return;
  }
  std::string quoted =
      nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
  replace_all(quoted, "\x7F", "\\u007f");  // the one character that JSON allows and TOML does not
  out += quoted;
}

}  // namespace killdice::formats
