#include <fast_float/fast_float.h>
#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>

namespace std {

from_chars_result from_chars(const char* first, const char* last, double& value) {
  double found = 0;
  const auto [end, fault] = fast_float::from_chars(first, last, found);
  if (fault == errc()) value = found;
  return {end, fault};
}

// fmt's Dragonbox finds the fewest digits that read back as the same double: 0.25 is 25e-2.
to_chars_result to_chars(char* first, char* last, double value, chars_format format) {
  const auto [digits, exponent] = fmt::detail::dragonbox::to_decimal(std::abs(value));
  const auto room = static_cast<size_t>(last - first);
  const auto written =
      format == chars_format::fixed
          ? fmt::format_to_n(first, room, "{:.{}f}", value, std::max(0, -exponent))
          : fmt::format_to_n(first, room, "{:.{}e}", value, fmt::format_int(digits).size() - 1);
  return {written.out, written.size <= room ? errc() : errc::value_too_large};
}

}  // namespace std
