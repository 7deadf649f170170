#include "formats/json_string.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "formats/text.hpp"

namespace killdice::formats {

std::string escape_controls(std::string_view text) {
  // U+0080 to U+009F are this byte, and then their own number.
  constexpr char kLeadOfC1 = '\xC2';
  constexpr unsigned char kLastOfC1 = 0x9F;
  std::string escaped;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const bool is_c1 = text[i] == kLeadOfC1 && i + 1 < text.size() &&
                       is_continuation(text[i + 1]) &&
                       static_cast<unsigned char>(text[i + 1]) <= kLastOfC1;
    if (is_c1) ++i;
    if (is_c1 || is_control(text[i])) {
      escaped += fmt::format("\\u{:04x}", static_cast<unsigned char>(text[i]));
    } else {
      escaped += text[i];
    }
  }
  return escaped;
}

void append_quoted(std::string& out, std::string_view text) {
  const auto is_plain = [](char c) { return c >= ' ' && c <= '~' && c != '"' && c != '\\'; };
  if (std::all_of(text.begin(), text.end(), is_plain)) {
    out.append(1, '"').append(text).append(1, '"');
    return;
  }
  out += escape_controls(
      nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace));
}

}  // namespace killdice::formats
