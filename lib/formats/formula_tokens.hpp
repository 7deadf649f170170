#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "formats/vocabulary.hpp"
#include "language/syntax/token.hpp"

namespace killdice::formats {

/// How far a name goes on.
enum class NameSpan : std::uint8_t {
  /// To the end of a word and its dotted parts, as in a rules file.
  word,
  /// Over the longest phrase that is a name or a label: `Attacker-Killed`, `Men in a squad`.
  phrase,
  /// Likewise, but not over one that is also names joined by `and`, `or` or `not`.
  phrase_unless_joined,
};

/// The tokens of an expression, by the language's lexer. It is also told the signs and capitals of
/// spreadsheets and word processors, and names of several words. Places are in the text as typed.
language::Tokens tokenize_formula(const Vocabulary& vocabulary, std::string_view text,
                                  NameSpan span);

/// Whether it is one of `== != < <= > >=`.
bool is_relation(const language::Token& token);

/// What a metric is compared with, if that is a whole number, or a yes or a no, in any spelling
/// that a value may have: `007`, `1 000`, `"3"`, `WAHR`.
std::optional<int> read_compared(const model::Metric& metric, std::string_view text);

/// Whether it names something, though it could be such a yes or no: `y`, beside a result called so.
bool hides_a_flag(const Vocabulary& vocabulary, std::string_view text);

}  // namespace killdice::formats
