#pragma once

#include <cstddef>
#include <string>
#include <string_view>

// The classes of Unicode character that a rules file may hold.
namespace killdice::language {

struct Character {
  char32_t code = 0;
  std::size_t bytes = 0;
};

/// Of UTF-8 text. It has no bytes at the end of the text, and one for a byte that makes no sense.
Character first_character(std::string_view text);
void append_character(std::string& text, char32_t code);

inline bool is_digit(char32_t code) { return code >= '0' && code <= '9'; }
/// An underscore, or a letter of any alphabet.
bool starts_name(char32_t code);
/// A space, no-break ones too, but not a tab.
bool is_space(char32_t code);
/// It takes no room, and web pages leave it in what is copied from them.
bool is_invisible(char32_t code);
/// It would do something to a terminal, or is not a character at all.
bool is_unprintable(char32_t code);
/// The straight quote that a straight or curly one stands for, or 0.
char quote_of(char32_t code);

std::string lower_case(std::string_view text);

}  // namespace killdice::language
