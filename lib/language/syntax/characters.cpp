#include "language/syntax/characters.hpp"

#include <boost/locale/utf.hpp>
#include <iterator>

namespace killdice::language {
namespace {

using Utf8 = boost::locale::utf::utf_traits<char>;

constexpr char32_t kNotACharacter = U'\uFFFD';

bool between(char32_t code, char32_t first, char32_t last) { return code >= first && code <= last; }

}  // namespace

Character first_character(std::string_view text) {
  if (text.empty()) return {};
  const char* next = text.data();
  const char32_t code = Utf8::decode(next, text.data() + text.size());
  if (!boost::locale::utf::is_valid_codepoint(code)) return {kNotACharacter, 1};
  return {code, static_cast<std::size_t>(next - text.data())};
}

void append_character(std::string& text, char32_t code) {
  Utf8::encode(boost::locale::utf::is_valid_codepoint(code) ? code : kNotACharacter,
               std::back_inserter(text));
}

bool starts_name(char32_t code) {
  if (between(code, 'a', 'z') || between(code, 'A', 'Z') || code == '_') return true;
  // The European and Asian scripts, without the blocks of punctuation and symbols among them.
  return (between(code, U'\u00C0', U'\u1FFF') && code != U'×' && code != U'÷') ||
         between(code, U'\u3040', U'\uD7A3');
}

bool is_space(char32_t code) {
  return code == ' ' || code == U'\u00A0' || between(code, U'\u2000', U'\u200A') ||
         code == U'\u202F' || code == U'\u205F' || code == U'\u3000';
}

bool is_invisible(char32_t code) {
  return between(code, 0x200B, 0x200F) || code == U'\u2060' || code == U'\uFEFF' || code == '\f';
}

bool is_unprintable(char32_t code) {
  const bool is_control = code < ' ' || between(code, 0x7F, 0x9F);
  const bool turns_the_text = between(code, 0x2028, 0x202E) || between(code, 0x2066, 0x2069);
  return is_control || turns_the_text || code == kNotACharacter;
}

char quote_of(char32_t code) {
  if (code == '"' || code == U'“' || code == U'”' || code == U'„') return '"';
  return code == '\'' || code == U'‘' || code == U'’' || code == U'‚' ? '\'' : 0;
}

std::string lower_case(std::string_view text) {
  std::string lower(text);
  for (char& c : lower) c = between(c, 'A', 'Z') ? static_cast<char>(c - 'A' + 'a') : c;
  return lower;
}

}  // namespace killdice::language
