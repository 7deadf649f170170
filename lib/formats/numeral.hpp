#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace killdice::formats {

/// Room for any 64-bit count, and for the ends of a range in units of its last decimal place.
__extension__ using Wide = __int128;

/// A number exactly as it was typed: `digits` times ten to the `exponent`.
struct Numeral {
  bool negative = false;
  /// With no zero at either end, so none at all for 0.
  std::string digits{};
  int exponent = 0;
  /// It was followed by a percent sign.
  bool percent = false;
  /// The point or comma of a number such as 1,250, which may also be read as separating thousands.
  /// It has been read as the decimal mark. Otherwise 0.
  char doubtful_mark = 0;

  /// The nearest double; infinite if it is too large for one.
  double value() const;
  /// The number in units of ten to the `unit`, if it is a whole number of them and fits.
  std::optional<Wide> in_units(int unit) const;
  Numeral times_ten_to(int power) const;
};

/// Reads a sign, digits in groups or not, a decimal point or comma, an exponent and a percent sign.
std::optional<Numeral> read_numeral(std::string_view text);

/// The double nearest to `count` times ten to the `unit`.
double nearest_double(Wide count, int unit);

/// Whether a spreadsheet may have made this of a number: 01. Mai, 2-Jan, 1/5/2026, 2026-05-01.
bool looks_like_date(std::string_view text);

/// The powers of ten between one thousands separator and the next.
inline constexpr int kGroupDigits = 3;
/// The powers of ten in a percent sign.
inline constexpr int kPercentDigits = 2;

}  // namespace killdice::formats
