#pragma once

#include <optional>
#include <string_view>

namespace killdice::language {

/// What may follow the colon in an f-string's braces: the usual part of Python's format
/// specification, [[fill]align][sign][0][width][,][.precision][type].
struct Format {
  char fill = ' ';
  /// '<', '>', '^', or 0 for the usual side.
  char align = 0;
  /// '+', ' ', '-' or 0.
  char sign = 0;
  bool zeros = false;
  int width = 0;
  bool commas = false;
  std::optional<int> precision;
  /// One of "dsfeg%", or 0.
  char type = 0;
};

std::optional<Format> parse_format(std::string_view text);

}  // namespace killdice::language
