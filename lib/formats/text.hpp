#pragma once

#include <string>
#include <string_view>
#include <vector>

// Small operations on UTF-8 text, none of which depends on the locale.
namespace killdice::formats {

/// What a search of a string gives when it finds nothing.
inline constexpr auto kNone = std::string_view::npos;

inline bool is_digit(char c) { return c >= '0' && c <= '9'; }
inline bool is_letter(char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); }
/// Whether a byte is the second or a later one of its character.
inline bool is_continuation(char c) { return (static_cast<unsigned char>(c) & 0xC0) == 0x80; }
inline bool is_control(char c) { return static_cast<unsigned char>(c) < ' ' || c == '\x7F'; }
inline bool contains(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}

/// The bytes of the space that `text` starts with, or 0. No-break and zero-width spaces count.
std::size_t space_at(std::string_view text);

/// The bytes of the quotation mark, straight or curly, that `text` starts with, or 0.
std::size_t quote_at(std::string_view text);

/// The offset that is `count` characters on from the offset `at`, or the end of the text.
std::size_t after_characters(std::string_view text, std::size_t at, std::size_t count);

std::string_view trim(std::string_view text);

/// Trims, and takes off one pair of quotation marks.
std::string_view unquote(std::string_view text);

std::string lower_case(std::string_view text);

void replace_all(std::string& text, std::string_view from, std::string_view to);

/// The trimmed pieces between separators. A separator inside square brackets does not count.
std::vector<std::string_view> split(std::string_view text, char separator);

/// A user's text for a message: in quotes, on one line, and cut short if it is long.
std::string shown(std::string_view text);

}  // namespace killdice::formats
