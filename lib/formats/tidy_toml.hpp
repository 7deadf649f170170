#pragma once

#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace killdice::formats {

/// A scenario's text, made fit for a strict TOML parser and checked against the limits that such a
/// parser lacks. Line ends and odd spaces become plain ones, and every value that is not a string,
/// a list or a table is put in quotes. So `paired`, `60%` and `1,5` reach `parse_value` as typed,
/// and mean in a file what they mean after `--set`.
struct TidyToml {
  std::string text;
  /// The offsets in `text` of the characters that were added, in order.
  std::vector<std::size_t> added;
  /// The offsets where each key starts and ends.
  std::vector<std::pair<std::size_t, std::size_t>> keys;

  /// "line:column" in the user's file, for a line and a column of `text`. All count from 1.
  /// A place within a dotted key becomes that of the whole key.
  std::string place(std::size_t line, std::size_t column) const;
};

/// Throws InputError, beginning with `origin`, the line and the column.
TidyToml tidy_toml(std::string_view text, std::string_view origin);

}  // namespace killdice::formats
