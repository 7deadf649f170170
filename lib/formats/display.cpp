#include "formats/display.hpp"

#include <clocale>
#include <cwchar>

namespace killdice::formats {
namespace {

constexpr std::string_view kReplacement = "\uFFFD";

struct Letter {
  std::size_t bytes = 1;
  /// Negative for one that must not be shown.
  int columns = -1;
};

bool turns_the_line(wchar_t code) {
  return (code >= L'\x202A' && code <= L'\x202E') || (code >= L'\x2066' && code <= L'\x2069');
}

/// The C library knows the widths, in a locale of our own: the user's may not be UTF-8.
Letter first_letter(std::string_view text) {
  if (text.front() >= ' ' && text.front() <= '~') return {1, 1};
  static locale_t utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
  locale_t before = uselocale(utf8);
  std::mbstate_t state{};
  wchar_t code = 0;
  const std::size_t bytes = std::mbrtowc(&code, text.data(), text.size(), &state);
  Letter letter;
  if (bytes > 0 && bytes <= text.size())
    letter = {bytes, turns_the_line(code) ? -1 : wcwidth(code)};
  uselocale(before);
  return letter;
}

std::size_t columns_of(const Letter& letter) { return letter.columns < 0 ? 1 : letter.columns; }

}  // namespace

std::string harmless(std::string_view text) {
  std::string shown;
  while (!text.empty()) {
    const Letter letter = first_letter(text);
    const bool is_space = text.front() == '\t' || text.front() == '\n' || text.front() == '\r';
    if (letter.columns >= 0) {
      shown += text.substr(0, letter.bytes);
    } else {
      shown += is_space ? " " : kReplacement;
    }
    text.remove_prefix(letter.bytes);
  }
  return shown;
}

std::size_t display_width(std::string_view text) {
  std::size_t width = 0;
  while (!text.empty()) {
    const Letter letter = first_letter(text);
    width += columns_of(letter);
    text.remove_prefix(letter.bytes);
  }
  return width;
}

std::string shortened(std::string_view text, std::size_t columns) {
  if (display_width(text) <= columns) return std::string(text);
  std::size_t end = 0;
  for (std::size_t width = 0;;) {
    const Letter letter = first_letter(text.substr(end));
    width += columns_of(letter);
    if (width >= columns) return std::string(text.substr(0, end)) + "…";
    end += letter.bytes;
  }
}

}  // namespace killdice::formats
