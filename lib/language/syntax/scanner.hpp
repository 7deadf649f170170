#pragma once

#include <functional>
#include <string_view>

#include "language/syntax/characters.hpp"
#include "language/syntax/source.hpp"
#include "language/syntax/token.hpp"

namespace killdice::language {

/// The text that is left to read, whose lines end in '\n', and where it starts.
struct Scanner {
  std::string_view rest;
  Position at;

  bool done() const { return rest.empty(); }
  char32_t next() const { return first_character(rest).code; }
  bool sees(std::string_view text) const { return rest.starts_with(text); }

  /// Moves on by so many bytes, and gives them.
  std::string_view take(std::size_t bytes) {
    const std::string_view taken = rest.substr(0, bytes);
    for (std::string_view left = taken; !left.empty();) {
      at.line += left[0] == '\n' ? 1 : 0;
      at.column = left[0] == '\n' ? 1 : at.column + 1;
      left.remove_prefix(first_character(left).bytes);
    }
    rest.remove_prefix(taken.size());
    return taken;
  }
  std::string_view take_character() { return take(first_character(rest).bytes); }
  /// Takes the letters, digits and underscores that come next.
  std::string_view take_name() {
    const std::string_view start = rest;
    while (starts_name(next()) || is_digit(next())) take_character();
    return start.substr(0, start.size() - rest.size());
  }
  /// Takes so many bytes, as a text of their own.
  Scanner split(std::size_t bytes) {
    const Position start = at;
    return {take(bytes), start};
  }
};

/// Is asked first at the start of each token. It may take one in a spelling of its own, and then
/// gives true.
using OwnSpelling = std::function<bool(Scanner& scanner, Tokens& tokens)>;

/// Text that is one line, whatever line ends it holds. The last token is `newline` or `mistake`.
Tokens tokenize_line(std::string_view text, const OwnSpelling& own);

// The parts of the lexer. Each throws Mistake.

/// A number or a die, which starts with a digit or a point.
Token scan_number(Scanner& scanner);
/// Makes a name token into a die, if it is spelt like one.
void read_as_dice(Token& token);
/// Quoted text, after its prefix such as `f`, which was at `start`.
void scan_quoted(Scanner& scanner, Position start, std::string_view prefix, Tokens& tokens);
/// The value between an f-string's braces.
void scan_expression(Scanner scanner, Tokens& tokens);

}  // namespace killdice::language
