#include "model/display.hpp"

#include <algorithm>
#include <array>
#include <climits>
#include <clocale>
#include <cwchar>
#include <cwctype>

namespace killdice::model {
namespace {

constexpr std::string_view kReplacement = "\uFFFD";

struct Letter {
  std::size_t bytes = 1;
  /// Negative for one that must not be shown.
  int columns = -1;
  /// 0 for a byte that is not UTF-8.
  wchar_t code = 0;
};

/// While it lasts, the C library reads UTF-8 and knows every alphabet. The user's locale may not.
class InUtf8 {
 public:
  InUtf8() {
    static locale_t utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
    before_ = uselocale(utf8);
  }
  InUtf8(const InUtf8&) = delete;
  InUtf8& operator=(const InUtf8&) = delete;
  ~InUtf8() { uselocale(before_); }

 private:
  locale_t before_{};
};

bool turns_the_line(wchar_t code) {
  return (code >= L'\x202A' && code <= L'\x202E') || (code >= L'\x2066' && code <= L'\x2069');
}

Letter first_letter(std::string_view text) {
  if (text.front() >= ' ' && text.front() <= '~')
    return {1, 1, static_cast<unsigned char>(text.front())};
  const InUtf8 locale;
  std::mbstate_t state{};
  wchar_t code = 0;
  const std::size_t bytes = std::mbrtowc(&code, text.data(), text.size(), &state);
  if (bytes == 0 || bytes > text.size()) return {};
  return {bytes, turns_the_line(code) ? -1 : wcwidth(code), code};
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

std::string case_folded(std::string_view text) {
  const auto is_ascii = [](char c) { return static_cast<signed char>(c) >= 0; };
  std::string folded;
  if (std::all_of(text.begin(), text.end(), is_ascii)) {
    for (const char c : text) folded += c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
    return folded;
  }
  const InUtf8 locale;
  while (!text.empty()) {
    const Letter letter = first_letter(text);
    std::array<char, MB_LEN_MAX> bytes = {text.front()};
    std::mbstate_t state{};
    // By way of the capital, since σ and ς share one.
    const auto small = static_cast<wchar_t>(std::towlower(std::towupper(letter.code)));
    folded.append(bytes.data(), letter.code == 0 ? 1 : std::wcrtomb(bytes.data(), small, &state));
    text.remove_prefix(letter.bytes);
  }
  return folded;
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

}  // namespace killdice::model
