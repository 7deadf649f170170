#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "language/syntax/source.hpp"

namespace killdice::language {

enum class TokenType : std::uint8_t {
  name,
  symbol,  ///< an operator, a bracket or a keyword
  whole,
  decimal,
  dice,
  word,
  // An f-string is text_start, then for each value a word, the value's tokens and a text_format,
  // and then a text_end with the last plain text.
  text_start,
  text_format,
  text_end,
  newline,
  indent,
  dedent,
  end,
  mistake,  ///< the lexer stopped here, and `text` says why
};

struct Token {
  TokenType type;
  Position at;
  /// As written; for a word, without its quotes and escapes.
  std::string text{};
  /// A number's value, or a die's sides.
  double number = 0;
  int dice = 0;
  /// Of an opening bracket: no closing one answers it.
  bool unclosed = false;

  bool is(std::string_view symbol) const { return type == TokenType::symbol && text == symbol; }
};

using Tokens = std::vector<Token>;

bool is_keyword(std::string_view name);

/// The last token is `end` or `mistake`. The parser tells of a mistake only if it gets that far,
/// so the user hears of the first thing that is wrong.
Tokens tokenize(std::string_view text, int file);

}  // namespace killdice::language
