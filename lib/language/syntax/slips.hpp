#pragma once

#include <string>
#include <string_view>

#include "language/syntax/mistake.hpp"
#include "language/syntax/token.hpp"

// What a writer probably meant, when the parser meets a token that cannot stand where it does.
namespace killdice::language {

struct Slip {
  /// The first token of the line, and the innermost open bracket or null.
  const Token& first;
  const Token* bracket;
  /// A `//` or `--` on this line with only words after it so far, or null.
  const Token* comment_mark;
  const Token& three_before;
  const Token& two_before;
  const Token& before;
  const Token& found;
  const Token& after;
  /// What the grammar wanted: "a value".
  std::string_view wanted;
};

inline constexpr std::string_view kWantsValue = "a value";
inline constexpr std::string_view kWantsColon = "a colon";

Mistake explain_slip(const Slip& slip);

/// The message for `//` or its like, where `#` was meant.
std::string foreign_comment(std::string_view mark);

/// The message for a keyword or a die that is used as a name.
std::string cannot_be_a_name(const std::string& text);

}  // namespace killdice::language
