// Words and f-strings, between straight or curly quotes.
#include <algorithm>
#include <optional>
#include <utility>

#include "language/syntax/mistake.hpp"
#include "language/syntax/scanner.hpp"

namespace killdice::language {
namespace {

constexpr int kTriple = 3;
constexpr std::string_view kEscapeLetters = "\\'\"abfnrtv";
constexpr std::string_view kEscaped = "\\'\"\a\b\f\n\r\t\v";

struct Quotes {
  /// The straight quote that they are or stand for.
  char mark = 0;
  int count = 0;
  std::size_t bytes = 0;

  bool is_straight() const { return bytes == static_cast<std::size_t>(count); }
};

/// The quotes of one sort that the text starts with, up to `most` of them.
Quotes quotes_at(std::string_view text, int most) {
  Quotes quotes{quote_of(first_character(text).code)};
  while (quotes.mark != 0 && quotes.count < most) {
    const Character next = first_character(text.substr(quotes.bytes));
    if (quote_of(next.code) != quotes.mark) break;
    quotes.bytes += next.bytes;
    ++quotes.count;
  }
  return quotes;
}

/// Where the quotes that answer `opening` start. Straight quotes answer straight ones and curly
/// ones curly, so that each may hold the other; if there are none, either will do.
std::optional<std::size_t> find_closing(std::string_view text, const Quotes& opening) {
  std::optional<std::size_t> other_sort;
  for (std::size_t place = 0; place < text.size();) {
    if (text[place] == '\n' && opening.count == 1) break;
    const Quotes quotes = quotes_at(text.substr(place), opening.count);
    if (quotes.mark == opening.mark && quotes.count == opening.count) {
      if (quotes.is_straight() == opening.is_straight()) return place;
      if (!other_sort) other_sort = place;
    }
    place += text[place] == '\\' ? 1 : 0;
    place += first_character(text.substr(place)).bytes;
  }
  return other_sort;
}

/// After the backslash. As in Python, a backslash that starts no escape stands for itself.
void read_escape(Scanner& body, std::string& text) {
  const char letter = body.done() ? '\0' : body.rest[0];
  const std::size_t digits = letter == 'x' ? 2 : letter == 'u' ? 4 : letter == 'U' ? 8 : 0;
  const std::string code(body.rest.substr(body.done() ? 0 : 1, digits));
  if (const std::size_t place = kEscapeLetters.find(letter); place != std::string_view::npos) {
    text += kEscaped[place];
    body.take(1);
  } else if (letter == '\n') {
    body.take(1);
  } else if (digits > 0 && code.size() == digits &&
             code.find_first_not_of("0123456789abcdefABCDEF") == std::string::npos) {
    append_character(text, std::stoul(code, nullptr, 16));
    body.take(1 + digits);
  } else {
    text += '\\';
  }
}

/// Reads a character or an escape. Two words that look the same must be the same, so every space
/// is a plain one.
void read_character(Scanner& body, bool raw, std::string& text) {
  const char32_t code = body.next();
  const std::string_view bytes = body.take_character();
  if (code == '\\' && !raw) {
    read_escape(body, text);
  } else if (is_space(code)) {
    text += ' ';
  } else if (!is_invisible(code)) {
    text += bytes;
  }
}

/// The bytes of the value in an f-string's braces, up to its `}`, `:` or `!r`.
std::size_t value_bytes(std::string_view text) {
  int depth = 0;
  char inside = 0;
  for (std::size_t place = 0; place < text.size(); ++place) {
    const char c = text[place];
    if (inside != 0) {
      inside = c == inside ? '\0' : inside;
    } else if (c == '"' || c == '\'') {
      inside = c;
    } else if (c == '(' || c == '[' || c == '{') {
      ++depth;
    } else if (depth > 0) {
      depth -= c == ')' || c == ']' || c == '}' ? 1 : 0;
    } else if (c == '}' || c == ':' || (c == '!' && !text.substr(place).starts_with("!="))) {
      return place;
    }
  }
  return text.size();
}

/// From an f-string's `{` to its `}`. `before` is the plain text that leads up to it.
void scan_braces(Scanner& body, std::string before, Tokens& tokens) {
  const Position brace = body.at;
  body.take(1);
  Scanner value = body.split(value_bytes(body.rest));
  const std::size_t format_bytes = body.rest.find('}');
  if (format_bytes == std::string_view::npos) {
    throw Mistake(brace, "this { is never closed; put a } after the value that it shows");
  }
  Token format{TokenType::text_format, body.at};
  format.text = body.take(format_bytes);
  body.take(1);
  const std::size_t last = value.rest.find_last_not_of(' ');
  if (last != std::string_view::npos && value.rest[last] == '=') {  // {men=} shows its own text
    before += value.rest;
    value.rest = value.rest.substr(0, last);
    if (format.text.empty()) format.text = "!r";
  }
  tokens.push_back({TokenType::word, brace, std::move(before)});
  scan_expression(value, tokens);
  tokens.push_back(std::move(format));
}

void scan_text(Scanner body, Position start, bool raw, Tokens& tokens) {
  tokens.push_back({TokenType::text_start, start});
  std::string plain;
  while (!body.done()) {
    if (body.sees("{{") || body.sees("}}")) {
      plain += body.take(2)[0];
    } else if (body.sees("{")) {
      scan_braces(body, std::exchange(plain, {}), tokens);
    } else if (body.sees("}")) {
      throw Mistake(body.at, "this } has no { before it; write }} to show a brace");
    } else {
      read_character(body, raw, plain);
    }
  }
  tokens.push_back({TokenType::text_end, body.at, std::move(plain)});
}

}  // namespace

void scan_quoted(Scanner& scanner, Position start, std::string_view prefix, Tokens& tokens) {
  const auto has = [&](char letter) { return prefix.find(letter) != std::string_view::npos; };
  if (has('b')) throw Mistake(start, "bytes are not part of the language; take away the b");
  Quotes opening = quotes_at(scanner.rest, kTriple);
  if (opening.count < kTriple) opening = quotes_at(scanner.rest, 1);
  scanner.take(opening.bytes);
  const std::optional<std::size_t> closing = find_closing(scanner.rest, opening);
  if (!closing) {
    throw Mistake(start,
                  opening.count == kTriple
                      ? "these three quotes are never closed; end the text with three more"
                      : "this quote is never closed; end the word with another on this line");
  }
  Scanner body = scanner.split(*closing);
  scanner.take(quotes_at(scanner.rest, opening.count).bytes);
  if (has('f')) return scan_text(body, start, has('r'), tokens);
  Token word{TokenType::word, start};
  while (!body.done()) read_character(body, has('r'), word.text);
  tokens.push_back(std::move(word));
}

}  // namespace killdice::language
