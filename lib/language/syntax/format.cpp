#include "language/syntax/format.hpp"

#include "language/syntax/characters.hpp"

namespace killdice::language {
namespace {

/// Of a width or a precision, which keeps what is printed short.
constexpr int kMostFormatDigits = 2;

char take_one_of(std::string_view& text, std::string_view letters) {
  if (text.empty() || letters.find(text[0]) == std::string_view::npos) return 0;
  const char letter = text[0];
  text.remove_prefix(1);
  return letter;
}

std::optional<int> take_digits(std::string_view& text) {
  std::optional<int> number;
  for (int i = 0; i < kMostFormatDigits && !text.empty() && is_digit(text[0]); ++i) {
    number = number.value_or(0) * 10 + (text[0] - '0');
    text.remove_prefix(1);
  }
  return number;
}

}  // namespace

std::optional<Format> parse_format(std::string_view text) {
  constexpr std::string_view kAlignments = "<>^";
  Format format;
  if (text.size() >= 2 && kAlignments.find(text[1]) != std::string_view::npos) {
    format.fill = text[0];
    text.remove_prefix(1);
  }
  format.align = take_one_of(text, kAlignments);
  format.sign = take_one_of(text, "+- ");
  format.zeros = take_one_of(text, "0") != 0;
  format.width = take_digits(text).value_or(0);
  format.commas = take_one_of(text, ",") != 0;
  if (take_one_of(text, ".") != 0) {
    format.precision = take_digits(text);
    if (!format.precision) return std::nullopt;
  }
  format.type = take_one_of(text, "dsfeg%");
  return text.empty() ? std::optional(format) : std::nullopt;
}

}  // namespace killdice::language
