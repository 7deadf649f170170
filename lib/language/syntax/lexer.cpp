// Cuts a rules file into Python's tokens, and dice.
#include <fmt/core.h>

#include <algorithm>

#include "language/limits.hpp"
#include "language/syntax/indentation.hpp"
#include "language/syntax/mistake.hpp"
#include "language/syntax/notations.hpp"
#include "language/syntax/scanner.hpp"

namespace killdice::language {
namespace {

constexpr std::string_view kKeywords[] = {
    "False", "None",     "True",  "and",    "as",   "assert", "async",  "await",    "break",
    "class", "continue", "def",   "del",    "elif", "else",   "except", "finally",  "for",
    "from",  "global",   "if",    "import", "in",   "is",     "lambda", "nonlocal", "not",
    "or",    "pass",     "raise", "return", "try",  "while",  "with",   "yield"};
constexpr std::string_view kQuotePrefixes[] = {"f", "r", "u", "b", "fr", "rf", "br", "rb"};
// The longer come first.
constexpr std::string_view kSymbols[] = {
    "**=", "//=", "**", "//", "==", "!=", "<=", ">=", "+=", "-=", "*=", "/=", "%=", "->", "+", "-",
    "*",   "/",   "%",  "<",  ">",  "=",  "(",  ")",  "[",  "]",  "{",  "}",  ",",  ":",  ".", ";"};
constexpr std::string_view kOpening = "([{";
constexpr std::string_view kClosing = ")]}";

/// What people write who know spreadsheets, arithmetic or other languages.
struct Foreign {
  std::string_view text;
  const char* advice;
};
constexpr Foreign kForeign[] = {
    {"===", "write == to compare"},
    {"<>", "write != for 'is not equal to'"},
    {"=>", "write >= for 'at least'"},
    {"=<", "write <= for 'at most'"},
    {"<<", "write < for 'less than'"},
    {">>", "write > for 'more than'"},
    {":=", "set the name with = on a line of its own"},
    {"...", "write pass for a step that does nothing"},
    {"&&", "write the word and"},
    {"&", "write the word and"},
    {"||", "write the word or"},
    {"|", "write the word or"},
    {"~", "write the word not"},
    {"^", "write ** for a power, as in x ** 2"},
    {"/*", "start a comment with #"},
    {"×", "write * to multiply"},
    {"÷", "write / to divide"},
    {"≥", "write >="},
    {"≤", "write <="},
    {"≠", "write !="},
    {"−", "write a plain hyphen, -, for minus"},
    {"–", "write a plain hyphen, -, for minus"},
    {"—", "write a plain hyphen, -, for minus"},
    {"½", "write 0.5"},
    {"?", "choose between two values with 'a if test else b'"},
};

template <std::size_t Size>
bool is_among(std::string_view text, const std::string_view (&texts)[Size]) {
  return std::find(std::begin(texts), std::end(texts), text) != std::end(texts);
}

class Lexer {
 public:
  Lexer(Scanner scanner, Tokens& tokens) : scanner_(scanner), tokens_(tokens) {}

  void scan_file() {
    Indentation indentation;
    while (!scanner_.done()) {
      indentation.start_line(scanner_, tokens_);
      const std::size_t before = tokens_.size();
      const Position end = scan_line();
      if (tokens_.size() > before) tokens_.push_back({TokenType::newline, end});
      scanner_.take(1);
    }
    const Position end = tokens_.empty() ? scanner_.at : tokens_.back().at;
    indentation.finish(end, tokens_);
    tokens_.push_back({TokenType::end, end});
  }

  /// Reads up to a line end that is not in brackets. Gives the place just after the last token.
  Position scan_line(const OwnSpelling& own = {}) {
    Position end = scanner_.at;
    while (!scanner_.done() && !(scanner_.sees("\n") && open_.empty())) {
      if (skip_blank()) continue;
      if (!own || !own(scanner_, tokens_)) scan_token();
      end = scanner_.at;
    }
    for (const std::size_t bracket : open_) tokens_[bracket].unclosed = true;
    return end;
  }

 private:
  bool skip_blank() {
    const char32_t code = scanner_.next();
    if (code == '#') {
      scanner_.take(scanner_.rest.find('\n'));
    } else if (code == '\\') {
      const std::size_t next = scanner_.rest.find_first_not_of(" \t", 1);
      if (next == std::string_view::npos || scanner_.rest[next] != '\n') {
        throw Mistake(scanner_.at,
                      "a \\ may only end a line that goes on below; write / to divide");
      }
      scanner_.take(next + 1);
    } else if (is_space(code) || is_invisible(code) || code == '\t' || code == '\n') {
      scanner_.take_character();
    } else {
      return false;
    }
    return true;
  }

  void scan_token() {
    const char32_t code = scanner_.next();
    if (is_digit(code) ||
        (code == '.' && is_digit(first_character(scanner_.rest.substr(1)).code))) {
      tokens_.push_back(scan_number(scanner_));
    } else if (quote_of(code) != 0) {
      scan_quoted(scanner_, scanner_.at, "", tokens_);
    } else if (starts_name(code)) {
      scan_name();
    } else {
      scan_symbol();
    }
  }

  void scan_name() {
    Token token{TokenType::name, scanner_.at};
    token.text = scanner_.take_name();
    if (token.text.size() > kMostNameBytes) {
      throw Mistake(token.at,
                    fmt::format("this name is too long; keep it to {} letters", kMostNameBytes));
    }
    const std::string lower = lower_case(token.text);
    if (quote_of(scanner_.next()) != 0 && is_among(lower, kQuotePrefixes)) {
      return scan_quoted(scanner_, token.at, lower, tokens_);
    }
    if (is_keyword(token.text)) token.type = TokenType::symbol;
    if (tokens_.empty() || !tokens_.back().is(".")) read_as_dice(token);
    tokens_.push_back(std::move(token));
  }

  void scan_symbol() {
    const Position at = scanner_.at;
    for (const Foreign& foreign : kForeign) {
      if (!scanner_.sees(foreign.text)) continue;
      throw Mistake(
          at, fmt::format("'{}' is not part of the language; {}", foreign.text, foreign.advice));
    }
    for (const std::string_view symbol : kSymbols) {
      if (!scanner_.sees(symbol)) continue;
      pair_brackets(symbol[0]);
      tokens_.push_back({TokenType::symbol, at, std::string(scanner_.take(symbol.size()))});
      return;
    }
    if (scanner_.sees("!") && !tokens_.empty() && tokens_.back().type == TokenType::dice) {
      if (const auto message = foreign_dice(tokens_.back().text + "!"))
        throw Mistake(tokens_.back().at, *message);
    }
    if (scanner_.sees("!"))
      throw Mistake(at, "'!' is not part of the language; write the word not");
    const char32_t code = scanner_.next();
    const std::string shown =
        is_unprintable(code) ? fmt::format("the character U+{:04X}", static_cast<unsigned>(code))
                             : fmt::format("'{}'", scanner_.take_character());
    throw Mistake(at,
                  shown + " is not part of the language; take it out, or put # before a remark");
  }

  void pair_brackets(char symbol) {
    if (kOpening.find(symbol) != std::string_view::npos) open_.push_back(tokens_.size());
    const std::size_t sort = kClosing.find(symbol);
    if (sort == std::string_view::npos) return;
    if (open_.empty()) {
      throw Mistake(scanner_.at, fmt::format("this {} closes nothing; take it out, or add its {}",
                                             symbol, kOpening[sort]));
    }
    const Token& opening = tokens_[open_.back()];
    if (opening.text[0] != kOpening[sort]) {
      throw Mistake(
          scanner_.at,
          fmt::format("this {} does not match the {} on line {}; close that with {} first", symbol,
                      opening.text, opening.at.line, kClosing[kOpening.find(opening.text[0])]));
    }
    open_.pop_back();
  }

  Scanner scanner_;
  Tokens& tokens_;
  /// The places in `tokens_` of the brackets that are open.
  std::vector<std::size_t> open_;
};

std::string with_plain_line_ends(std::string_view text) {
  std::string plain;
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (!text.substr(i).starts_with("\r\n")) plain += text[i] == '\r' ? '\n' : text[i];
  }
  return plain;
}

}  // namespace

bool is_keyword(std::string_view name) { return is_among(name, kKeywords); }

void scan_expression(Scanner scanner, Tokens& tokens) { Lexer(scanner, tokens).scan_line(); }

Tokens tokenize_line(std::string_view text, const OwnSpelling& own) {
  std::string line(text);
  std::replace_if(
      line.begin(), line.end(), [](char c) { return c == '\n' || c == '\r'; }, ' ');
  Tokens tokens;
  try {
    const Position end = Lexer(Scanner{line, {}}, tokens).scan_line(own);
    tokens.push_back({TokenType::newline, end});
  } catch (const Mistake& mistake) {
    tokens.push_back({TokenType::mistake, mistake.at, mistake.message});
  }
  return tokens;
}

Tokens tokenize(std::string_view text, int file) {
  const std::string plain = with_plain_line_ends(text);
  Tokens tokens;
  try {
    Lexer(Scanner{plain, Position{file}}, tokens).scan_file();
  } catch (const Mistake& mistake) {
    tokens.push_back({TokenType::mistake, mistake.at, mistake.message});
  }
  return tokens;
}

}  // namespace killdice::language
