#include "formats/numeral.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <cstdint>
#include <limits>

#include "formats/text.hpp"
#include "formats/values.hpp"
#include "model/errors.hpp"

namespace killdice::formats {
namespace {

using model::InputError;

constexpr std::size_t kMostNumeralBytes = 400;
constexpr std::size_t kMostExponentDigits = 4;
constexpr int kMostWideDigits = 36;
/// The minus sign and the dash that word processors put for a hyphen.
constexpr std::string_view kMinusSigns[] = {"-", "−", "–"};
/// Each is a thousand times the one before.
constexpr std::string_view kMultipliers = "kmgt";

bool all_digits(std::string_view text) { return std::all_of(text.begin(), text.end(), is_digit); }

/// Takes a sign off the front, and says whether it was a minus.
bool take_sign(std::string_view& text) {
  for (const std::string_view minus : kMinusSigns) {
    if (!text.starts_with(minus)) continue;
    text.remove_prefix(minus.size());
    return true;
  }
  if (text.starts_with('+')) text.remove_prefix(1);
  return false;
}

/// TOML allows an underscore between any two digits.
std::string without_underscores(std::string_view text) {
  std::string kept;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const bool between = i > 0 && i + 1 < text.size() && text[i] == '_' && is_digit(text[i - 1]) &&
                         is_digit(text[i + 1]);
    if (!between) kept += text[i];
  }
  return kept;
}

std::optional<int> read_exponent(std::string_view text) {
  const bool negative = take_sign(text);
  const std::string digits = without_underscores(text);
  if (digits.empty() || digits.size() > kMostExponentDigits || !all_digits(digits)) {
    return std::nullopt;
  }
  return negative ? -std::stoi(digits) : std::stoi(digits);
}

/// The place of the decimal mark: the last point or comma, unless it is one of several alike.
std::size_t find_mark(std::string_view text) {
  const std::size_t last = text.find_last_of(".,");
  return last != kNone && text.find(text[last]) == last ? last : kNone;
}

/// The digits of a whole number, which may be in threes with one kind of separator between them.
std::optional<std::string> ungroup(std::string_view text) {
  if (all_digits(text)) return std::string(text);
  const std::size_t first = std::find_if_not(text.begin(), text.end(), is_digit) - text.begin();
  if (first == 0 || first > kGroupDigits || text[0] == '0') return std::nullopt;
  std::string digits(text.substr(0, first));
  text.remove_prefix(first);
  const std::string_view separator =
      text.substr(0, contains(".,'", text.substr(0, 1)) ? 1 : space_at(text));
  while (!separator.empty() && text.starts_with(separator)) {
    const std::string_view group = text.substr(separator.size(), kGroupDigits);
    if (group.size() < kGroupDigits || !all_digits(group)) return std::nullopt;
    digits += group;
    text.remove_prefix(separator.size() + kGroupDigits);
  }
  return text.empty() ? std::optional(digits) : std::nullopt;
}

void drop_outer_zeros(Numeral& numeral) {
  std::string& digits = numeral.digits;
  digits.erase(0, digits.find_first_not_of('0'));
  for (; digits.ends_with('0'); digits.pop_back()) ++numeral.exponent;
  if (digits.empty()) numeral.exponent = 0;
}

/// A count's numeral, with k, M, G or T multiplied out.
std::optional<Numeral> read_count(std::string_view text) {
  const std::size_t multiplier =
      text.empty() ? kNone : kMultipliers.find(lower_case(text.substr(text.size() - 1)));
  if (multiplier == kNone) return read_numeral(text);
  const auto numeral = read_numeral(text.substr(0, text.size() - 1));
  if (!numeral) return std::nullopt;
  Numeral count = numeral->times_ten_to(kGroupDigits * static_cast<int>(multiplier + 1));
  if (count.doubtful_mark == '.') count.doubtful_mark = 0;  // 1.125M
  return count;
}

[[noreturn]] void refuse_as_doubtful(std::string_view text) {
  throw InputError(
      fmt::format("{} could hold a decimal mark or a thousands separator; write thousands with no "
                  "separator, and decimals with a point and no spare zeros",
                  shown(text)));
}

}  // namespace

double Numeral::value() const {
  if (digits.empty()) return 0;
  const std::string text = digits + 'e' + std::to_string(exponent);
  double size = exponent > 0 ? std::numeric_limits<double>::infinity() : 0;  // if out of range
  std::from_chars(text.data(), text.data() + text.size(), size);
  return negative && size != 0 ? -size : size;
}

std::optional<Wide> Numeral::in_units(int unit) const {
  if (digits.empty()) return 0;
  const int zeros = exponent - unit;
  if (zeros < 0 || std::ssize(digits) + zeros > kMostWideDigits) return std::nullopt;
  Wide count = 0;
  for (const char digit : digits + std::string(zeros, '0')) count = count * 10 + (digit - '0');
  return negative ? -count : count;
}

Numeral Numeral::times_ten_to(int power) const {
  Numeral product = *this;
  if (!digits.empty()) product.exponent += power;
  return product;
}

std::optional<Numeral> read_numeral(std::string_view text) {
  text = unquote(text);
  if (text.size() > kMostNumeralBytes) return std::nullopt;
  Numeral numeral;
  numeral.percent = text.ends_with('%');
  if (numeral.percent) text = trim(text.substr(0, text.size() - 1));
  numeral.negative = take_sign(text);
  const std::size_t e = text.find_first_of("eE");
  const std::optional<int> exponent = e == kNone ? 0 : read_exponent(text.substr(e + 1));

  const std::string body = without_underscores(text.substr(0, e));
  const std::size_t mark = find_mark(body);
  const std::optional<std::string> whole = ungroup(std::string_view(body).substr(0, mark));
  const std::string fraction = mark == kNone ? "" : body.substr(mark + 1);
  if (!exponent || !whole || !all_digits(fraction)) return std::nullopt;
  numeral.digits = *whole + fraction;
  if (numeral.digits.empty()) return std::nullopt;

  if (mark != kNone && e == kNone && ungroup(body)) numeral.doubtful_mark = body[mark];
  numeral.exponent = *exponent - static_cast<int>(fraction.size());
  drop_outer_zeros(numeral);
  return numeral;
}

double nearest_double(Wide count, int unit) {
  const Wide size = count < 0 ? -count : count;
  return Numeral{count < 0, size == 0 ? "" : fmt::format("{}", size), unit}.value();
}

bool looks_like_date(std::string_view text) {
  constexpr std::string_view kMonths[] = {"jan", "feb", "fév", "mar", "mär", "mrz", "apr", "avr",
                                          "may", "mai", "jun", "jui", "jul", "aug", "aoû", "sep",
                                          "oct", "okt", "nov", "dec", "dez", "déc"};
  if (std::none_of(text.begin(), text.end(), is_digit) || contains(text, "..")) return false;
  const std::string lower = lower_case(text);
  const auto is_named = [&](std::string_view month) { return contains(lower, month); };
  const auto twice = [&](char c) { return std::count(text.begin(), text.end(), c) == 2; };
  return std::any_of(std::begin(kMonths), std::end(kMonths), is_named) || twice('/') ||
         twice('-') || twice('.');
}

std::uint64_t parse_count(std::string_view text, std::uint64_t low, std::uint64_t high) {
  text = unquote(text);
  std::optional<Numeral> numeral = read_count(text);
  if (numeral && numeral->doubtful_mark != 0) {
    // Nobody gives a count three decimals, but 1.000 is also how a program may print 1.
    if (numeral->doubtful_mark == '.' || !is_digit(text.back())) refuse_as_doubtful(text);
    numeral = numeral->times_ten_to(kGroupDigits);
  }
  const auto count = numeral && !numeral->percent ? numeral->in_units(0) : std::nullopt;
  if (count && *count >= low && *count <= high) return static_cast<std::uint64_t>(*count);
  throw InputError(
      fmt::format("{} is not allowed; give a whole number from {} to {}", shown(text), low, high));
}

double parse_bound(std::string_view text, bool percent_allowed) {
  constexpr double kInfinity = std::numeric_limits<double>::infinity();
  std::string_view size = unquote(text);
  const bool negative = take_sign(size);
  const std::string word = lower_case(size);
  if (word == "inf" || word == "infinity" || word == "∞") return negative ? -kInfinity : kInfinity;
  return parse_number(text, percent_allowed);
}

double parse_number(std::string_view text, bool percent_allowed) {
  text = unquote(text);
  const std::optional<Numeral> numeral = read_numeral(text);
  if (!numeral || !std::isfinite(numeral->value())) {
    throw InputError(fmt::format("{} is not a number; write one such as 0.5", shown(text)));
  }
  if (numeral->doubtful_mark == ',') refuse_as_doubtful(text);
  if (!numeral->percent) return numeral->value();
  if (percent_allowed) return numeral->times_ten_to(-kPercentDigits).value();
  throw InputError(
      fmt::format("{} is a percentage, but this is no chance; give a plain number", shown(text)));
}

}  // namespace killdice::formats
