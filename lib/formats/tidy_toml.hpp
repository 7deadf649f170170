#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace killdice::formats {

/// Text that is not quite TOML, made fit for a strict parser and checked against the limits that
/// such a parser lacks. Odd spaces become plain ones, and every value that is not a number, a
/// string, a list or a table is put in quotes. So `paired`, `60%` and `1,5` reach `parse_value` as
/// typed, and mean in a file what they mean after `--set`.
struct TidyToml {
  std::string text;
  /// The offsets in `text` of the characters that were added, in order.
  std::vector<std::size_t> added{};
  /// The offsets where each key starts and ends.
  std::vector<std::pair<std::size_t, std::size_t>> keys{};

  /// A line and a column, from 1.
  struct Position {
    std::size_t line = 1;
    std::size_t column = 1;
  };
  /// Where an offset in `text` is in the user's file.
  Position position(std::size_t offset) const;
  /// "line:column" in the user's file, for a line and a column of `text`. All count from 1.
  /// A place within a dotted key becomes that of the whole key.
  std::string place(std::size_t line, std::size_t column) const;
};

/// Lines must end with a line feed. Throws InputError, beginning with `origin`, the line and the
/// column.
TidyToml tidy_toml(std::string_view text, std::string_view origin);

/// The bytes of the TOML string that `text` starts with, or `kNone` if it does not close.
std::size_t toml_string_size(std::string_view text);

/// The text as it is, with its keys found, if it is safe to give to the strict parser.
/// Nothing if it passes a limit, or has a character where TOML allows none; valid TOML within the
/// limits always has an outline. Lines must end with a line feed.
std::optional<TidyToml> outline_toml(std::string_view text);

}  // namespace killdice::formats
