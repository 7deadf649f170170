#include "language/syntax/slips.hpp"

#include <fmt/core.h>

#include <optional>

#include "language/syntax/builtins.hpp"
#include "language/syntax/characters.hpp"

namespace killdice::language {
namespace {

using Guess = std::optional<Mistake>;

constexpr std::size_t kShownOfWord = 30;

struct Advice {
  std::string_view word;
  const char* text;
};

constexpr const char* kNoImports =
    "the functions that rules need are there already, and include(\"base.kd\") brings in a file";
constexpr const char* kNoGlobals =
    "what the top level makes cannot change; keep what does in a record, and pass that in";
constexpr const char* kNoExceptions = "test with if, or stop with assert";
constexpr const char* kPlainLines = "write plain steps, and give a value back with return";
constexpr Advice kLeftOut[] = {
    {"import", kNoImports},
    {"from", kNoImports},
    {"global", kNoGlobals},
    {"nonlocal", kNoGlobals},
    {"try", kNoExceptions},
    {"except", kNoExceptions},
    {"finally", kNoExceptions},
    {"raise", kNoExceptions},
    {"with", kPlainLines},
    {"as", kPlainLines},
    {"yield", kPlainLines},
    {"async", kPlainLines},
    {"await", kPlainLines},
    {"class", "keep a unit's numbers in a record(men=8, nerve=7)"},
    {"del", "take an item from a list with .pop(place) or .remove(item)"},
    {"match", "choose with if and elif"},
};

constexpr Advice kOtherLanguages[] = {
    {"elseif", "write elif"},
    {"elsif", "write elif"},
    {"otherwise", "write else"},
    {"function", "start a function with def"},
    {"define", "start a function with def"},
    {"let", "write just the name, = and its value"},
    {"var", "write just the name, = and its value"},
    {"set", "write just the name, = and its value"},
    {"repeat", "write 'for turn in range(3):' to do something three times"},
    {"foreach", "write 'for unit in units:'"},
    {"until", "write 'while not', and the test"},
    {"unless", "write 'if not', and the test"},
};

bool is_number(const Token& token) {
  return token.type == TokenType::whole || token.type == TokenType::decimal;
}

bool starts_value(const Token& token) {
  return is_number(token) || token.type == TokenType::name || token.type == TokenType::dice ||
         token.type == TokenType::word || token.type == TokenType::text_start || token.is("True") ||
         token.is("False") || token.is("None");
}

std::string describe_token(const Token& token) {
  switch (token.type) {
    case TokenType::newline:
    case TokenType::indent:
    case TokenType::dedent:
      return "the end of the line";
    case TokenType::end:
      return "the end of the file";
    case TokenType::text_format:
      return "the }";
    case TokenType::text_start:
    case TokenType::text_end:
      return "this text";
    default:
      return fmt::format("'{}'", printable(token.text, kShownOfWord));
  }
}

Guess unclosed_bracket(const Slip& slip) {
  if (slip.bracket == nullptr || !slip.bracket->unclosed) return {};
  const char* closing = slip.bracket->is("(") ? ")" : slip.bracket->is("[") ? "]" : "}";
  return Mistake(slip.bracket->at,
                 fmt::format("this {} is never closed; add its {}", slip.bracket->text, closing));
}

Guess words_after_comment_mark(const Slip& slip) {
  if (slip.comment_mark == nullptr || slip.wanted == kWantsColon) return {};
  return Mistake(slip.comment_mark->at, foreign_comment(slip.comment_mark->is("//") ? "//" : "--"));
}

/// `4+`, `4++` and `3-`, as rulebooks write what a die must show.
Guess score_to_reach(const Slip& slip) {
  const bool is_double = slip.before.is("+") && slip.two_before.is("+");
  const Token& score = is_double ? slip.three_before : slip.two_before;
  const Token& sign = is_double ? slip.two_before : slip.before;
  if (slip.wanted != kWantsValue || !is_number(score) || slip.found.is("=")) return {};
  if (!sign.is("+") && !sign.is("-")) return {};
  const bool is_more = sign.is("+");
  const bool may_go_on = slip.found.type == TokenType::newline && !is_double;
  const bool is_spaced = sign.at.column > score.at.column + std::ssize(score.text);
  if (is_spaced && (may_go_on || !is_more)) return {};
  return Mistake(sign.at,
                 fmt::format("for '{0} or {1}' leave out the {2}, and write roll(d6) {3} {0} or "
                             ".{4}({0}){5}",
                             score.text, is_more ? "more" : "less", is_double ? "++" : sign.text,
                             is_more ? ">=" : "<=", is_more ? "at_least" : "at_most",
                             may_go_on ? "; for a sum that goes on in the next line, put the whole "
                                         "of it in round brackets"
                                       : ""));
}

Guess foreign_word(const Slip& slip) {
  if (slip.found.type == TokenType::symbol && is_keyword(slip.found.text) &&
      (slip.after.is("=") || slip.before.is("."))) {
    return Mistake(slip.found.at, cannot_be_a_name(slip.found.text));
  }
  for (const Token* token : {&slip.first, &slip.found}) {
    if (token->type != TokenType::name && token->type != TokenType::symbol) continue;
    const std::string lower = lower_case(token->text);
    if (lower != token->text && is_keyword(lower)) {
      return Mistake(token->at, fmt::format("write '{}' in small letters: {}", token->text, lower));
    }
    for (const Advice& advice : kLeftOut) {
      if (token->text != advice.word || (token->type == TokenType::name && token != &slip.first))
        continue;
      return Mistake(token->at,
                     fmt::format("'{}' is not part of the language; {}", token->text, advice.text));
    }
  }
  for (const Advice& advice : kOtherLanguages) {
    if (slip.first.type != TokenType::name || lower_case(slip.first.text) != advice.word) continue;
    return Mistake(slip.first.at, fmt::format("'{}' is not part of the language; {}",
                                              slip.first.text, advice.text));
  }
  return {};
}

Guess missing_value(const Slip& slip) {
  if (slip.wanted != kWantsValue) return {};
  const Token& found = slip.found;
  if (slip.before.is("%") && is_number(slip.two_before)) {
    return Mistake(slip.before.at, fmt::format("leave out the %; chance({0}) is {0} per cent, and "
                                               "a share of a number is men * {0} / 100",
                                               slip.two_before.text));
  }
  if (slip.before.is("%") && lower_case(slip.two_before.text) == "d") {
    return Mistake(slip.two_before.at, "write d100 for percentile dice");
  }
  if (slip.before.is("+") && slip.two_before.is("+")) {
    return Mistake(slip.two_before.at, "write += 1 to add one");
  }
  if (found.is("//")) return Mistake(found.at, foreign_comment(found.text));
  if (found.is("*") || found.is("**")) {
    return Mistake(found.at,
                   fmt::format("a value is missing before this {0}; unpacking with {0} is "
                               "not part of the language",
                               found.text));
  }
  if (found.is("=") && (slip.before.is("<") || slip.before.is(">") || slip.before.is("+") ||
                        slip.before.is("-") || slip.before.is("*"))) {
    return Mistake(slip.before.at, fmt::format("write {}= with no space in it", slip.before.text));
  }
  if (&found == &slip.first && (found.is("else") || found.is("elif"))) {
    return Mistake(found.at, fmt::format("this {} has no if; line it up with its if, with only "
                                         "indented lines between them",
                                         found.text));
  }
  if ((slip.before.is("and") || slip.before.is("or") || slip.before.is("is")) &&
      (found.is("<") || found.is(">") || found.is("<=") || found.is(">=") || found.is("=="))) {
    return Mistake(found.at,
                   "each comparison needs a value on both sides, as in men > 2 and men < 6");
  }
  if (found.type == TokenType::newline) {
    return Mistake(found.at, fmt::format("a value is missing after {}; to go on to the next line, "
                                         "put the whole of it in round brackets",
                                         describe_token(slip.before)));
  }
  return {};
}

Guess missing_colon(const Slip& slip) {
  if (slip.wanted != kWantsColon) return {};
  const Token& found = slip.found;
  if (found.is("=")) return Mistake(found.at, "= gives a name a value; to compare two, write ==");
  if (slip.before.is("else") && found.type != TokenType::newline) {
    return Mistake(slip.before.at,
                   found.is("if") ? "write 'else if' as elif"
                                  : "else takes a colon and no test; for another test, write elif");
  }
  const std::string lower = lower_case(found.text);
  if (lower == "then" || lower == "do" || found.is("{") || found.is(";") || found.is(",")) {
    return Mistake(found.at, fmt::format("write a colon in place of '{}', and indent what follows",
                                         found.text));
  }
  if (lower == "to" && slip.first.is("for")) {
    return Mistake(found.at, "write a run of numbers with range: range(1, 7) is 1 to 6");
  }
  if (found.type != TokenType::newline) return {};
  return Mistake(found.at, fmt::format("a colon is missing; put : at the end of this '{}' line",
                                       slip.first.text));
}

Guess values_side_by_side(const Slip& slip) {
  const Token& found = slip.found;
  if (slip.wanted == kWantsValue) return {};
  if (found.is("=") && slip.bracket != nullptr) {
    return Mistake(found.at, slip.bracket->is("{")
                                 ? "in a dict, write a colon between a key and its value"
                                 : "= gives a name a value; to compare two, write ==");
  }
  if (found.is("=")) return Mistake(found.at, "= gives a name a value; to compare two, write ==");
  if (found.is("{") && lower_case(slip.before.text) == "d") {
    return Mistake(slip.before.at, "for a die with faces of your own write die([0, 0, 1, 1, 2])");
  }
  if (!starts_value(found)) return {};
  const bool after_name = slip.before.type == TokenType::name;
  if (const Signature* function = after_name ? find_function(slip.before.text) : nullptr) {
    return Mistake(found.at, fmt::format("{} needs round brackets, as in {}", function->name,
                                         function->example));
  }
  if (lower_case(found.text) == "x") return Mistake(found.at, "write * to multiply");
  if (found.type == TokenType::dice &&
      (after_name || is_number(slip.before) || slip.before.is(")"))) {
    return Mistake(found.at,
                   fmt::format("for several dice write pool({0}, {1}), and for their total "
                               "sum(pool({0}, {1}))",
                               slip.before.is(")") ? "n" : slip.before.text, found.text));
  }
  if (after_name && found.type == TokenType::name && slip.after.is("=") &&
      slip.before.at.line == found.at.line) {
    return Mistake(slip.before.at, fmt::format("a name cannot have a space in it; write {}_{}",
                                               slip.before.text, found.text));
  }
  return Mistake(found.at, fmt::format("something is missing before {}: {}", describe_token(found),
                                       slip.bracket != nullptr
                                           ? "a comma, or a sign such as + or =="
                                           : "a sign such as =, + or ==, or a # before a remark"));
}

}  // namespace

std::string foreign_comment(std::string_view mark) {
  return fmt::format("start a comment with #, not {}", mark);
}

std::string cannot_be_a_name(const std::string& text) {
  if (is_keyword(text)) {
    return fmt::format(
        "'{0}' is one of the language's own words, so it cannot be a name; choose "
        "another, such as {0}_",
        text);
  }
  return fmt::format("{} is a die, so it cannot be a name; choose another, such as first_die",
                     text);
}

Mistake explain_slip(const Slip& slip) {
  for (const auto guess : {unclosed_bracket, words_after_comment_mark, score_to_reach, foreign_word,
                           missing_value, missing_colon, values_side_by_side}) {
    if (Guess mistake = guess(slip)) return *mistake;
  }
  if (slip.found.is(":") && slip.bracket == nullptr && slip.wanted != kWantsValue) {
    return {slip.found.at,
            "a colon ends only a line that starts with if, elif, else, for, while or "
            "def; give a name a value with ="};
  }
  return {slip.found.at,
          fmt::format("{} is needed here, before {}", slip.wanted, describe_token(slip.found))};
}

}  // namespace killdice::language
