// Numbers and dice, as they are spelt.
#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <locale>
#include <sstream>

#include "language/limits.hpp"
#include "language/syntax/mistake.hpp"
#include "language/syntax/notations.hpp"
#include "language/syntax/scanner.hpp"

namespace killdice::language {
namespace {

constexpr int kDecimalBase = 10;
constexpr std::string_view kDigitsOfAnyBase = "0123456789abcdef";

bool all_digits(std::string_view text) {
  return std::all_of(text.begin(), text.end(), [](char c) { return is_digit(c); });
}

/// Negative if a digit is not of the base. A double cannot wrap round.
double value_of_digits(std::string_view digits, int base) {
  double value = digits.empty() ? -1 : 0;
  for (const char digit : digits) {
    if (digit == '_') continue;
    const std::size_t worth = kDigitsOfAnyBase.substr(0, base).find(digit);
    if (worth == std::string_view::npos) return -1;
    value = value * base + static_cast<double>(worth);
  }
  return value;
}

double value_of_whole(const std::string& lower) {
  if (lower.starts_with("0x")) return value_of_digits(lower.substr(2), 16);
  if (lower.starts_with("0o")) return value_of_digits(lower.substr(2), 8);
  if (lower.starts_with("0b")) return value_of_digits(lower.substr(2), 2);
  return value_of_digits(lower, kDecimalBase);
}

/// The bytes of the digits at `from`, with single underscores between them.
std::size_t digits_at(std::string_view text, std::size_t from) {
  const auto digit = [&](std::size_t place) {
    return place < text.size() && is_digit(text[place]);
  };
  std::size_t end = from;
  while (digit(end) || (end > from && text.substr(end).starts_with('_') && digit(end + 1))) ++end;
  return end - from;
}

/// The bytes of the decimal number that the text starts with: digits, a fraction, an exponent.
std::size_t numeral_bytes(std::string_view text) {
  std::size_t end = digits_at(text, 0);
  if (text.substr(end).starts_with('.')) end += 1 + digits_at(text, end + 1);
  if (end + 1 < text.size() && (text[end] == 'e' || text[end] == 'E')) {
    const std::size_t start = end + (text[end + 1] == '-' || text[end + 1] == '+' ? 2 : 1);
    if (const std::size_t digits = digits_at(text, start); digits > 0) end = start + digits;
  }
  return end;
}

double value_of_decimal(const Token& token) {
  std::string digits = token.text;
  std::erase(digits, '_');
  std::istringstream stream(digits);
  stream.imbue(std::locale::classic());
  double value = 0;
  stream >> value;
  if (!stream.fail() && std::isfinite(value)) return value;
  throw Mistake(token.at, "this number is too large or too small to work with");
}

[[noreturn]] void refuse_number(const Token& token, std::string_view tail) {
  const std::string text = printable(token.text, kMostNameBytes);
  if (tail.starts_with('d') || tail.starts_with('D')) {
    throw Mistake(token.at,
                  foreign_dice(token.text)
                      .value_or(fmt::format("'{}' is not a die; throw a total with roll(3d6), and "
                                            "any number of dice with sum(pool(n, d(sides)))",
                                            text)));
  }
  throw Mistake(token.at, fmt::format("'{}' is neither a number nor a name; a name cannot start "
                                      "with a digit, and multiplying needs a *, as in 2 * men",
                                      text));
}

}  // namespace

void read_as_dice(Token& token) {
  const std::string_view text = token.text;
  const std::size_t letter = text.find_first_of("dD");
  if (letter == std::string_view::npos || letter + 1 == text.size()) return;
  if (!all_digits(text.substr(0, letter)) || !all_digits(text.substr(letter + 1))) return;
  const double count = letter == 0 ? 1 : value_of_digits(text.substr(0, letter), kDecimalBase);
  const double sides = value_of_digits(text.substr(letter + 1), kDecimalBase);
  if (count < 1 || sides < 1) {
    const std::string fix = foreign_dice(text).value_or("this is not a die");
    throw Mistake(token.at,
                  fix + (letter == 0 ? "; if it is meant as a name, choose another" : ""));
  }
  if (count > kMostPoolDice || count * (sides - 1) + 1 > kMostFaces) {
    throw Mistake(token.at,
                  "this die is too large; a die may have 10,000 faces, and be the total "
                  "of 10,000 dice");
  }
  token.type = TokenType::dice;
  token.dice = static_cast<int>(count);
  token.number = sides;
}

Token scan_number(Scanner& scanner) {
  Token token{TokenType::whole, scanner.at};
  if (scanner.rest.substr(digits_at(scanner.rest, 0)).starts_with("..")) {
    throw Mistake(token.at, "write a run of numbers with range: range(1, 7) is 1 to 6");
  }
  token.text = scanner.take(numeral_bytes(scanner.rest));
  const bool is_decimal = token.text.find_first_of(".eE") != std::string::npos;
  const std::string_view tail = scanner.take_name();
  token.text += tail;
  if ((tail == "d" || tail == "D") && scanner.sees("%")) token.text += scanner.take(1);
  if (tail.empty() && (quote_of(scanner.next()) == '"' || scanner.sees("″"))) {
    throw Mistake(scanner.at,
                  "a distance is a plain number, with no mark for inches; take this out");
  }
  if (is_decimal) {
    if (!tail.empty()) refuse_number(token, tail);
    token.type = TokenType::decimal;
    token.number = value_of_decimal(token);
    return token;
  }
  read_as_dice(token);
  if (token.type == TokenType::dice) return token;
  token.number = value_of_whole(lower_case(token.text));
  if (token.number < 0 || token.text.ends_with('_')) refuse_number(token, tail);
  if (token.text[0] == '0' && tail.empty() && token.number > 0) {
    throw Mistake(token.at, "a number cannot start with 0; take the 0 away");
  }
  if (token.number > kLargestWhole) {
    throw Mistake(token.at, "this number is too large; whole numbers go up to 2,000,000,000");
  }
  return token;
}

}  // namespace killdice::language
